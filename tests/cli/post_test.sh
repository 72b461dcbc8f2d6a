# shellcheck shell=bash
source "$(dirname "$0")/harness.sh"

code='::_::cls()circfill(64+cos(t()/2)*40,64,9)flip()goto _'
echo "$code" >short.lua
exits 0 post short.lua -o "new/my post"
equal "$(cd "new/my post" && echo *)" "post.gif post.p8.png post.txt preview.html still.png"
printf %s "$code" | cmp - "new/my post/post.txt"
contains "new/my post/preview.html" "data-copy"
exits 0 loop "new/my post/post.p8.png"
contains "$out" "frames  60"
exits 2 post "new/my post/post.p8.png" -o "new/my post"

printf -- '-- %0300d\n%s\n' 0 "$code" >commented.lua
exits 0 post commented.lua -o x
contains "$out" "minified"
exits 0 count x/post.txt --target x
exits 0 post commented.lua --target mastodon -o mastodon --scale 9
contains "$out" "as written"
contains "$out" "896x896"

printf 'printh"%s"' "$(seq -s '' 100 220)" >long.lua
exits 1 post long.lua -o long
contains "$err" "over the limit of 280"

contains "$err" "--posts 2 makes a thread"
exits 0 post long.lua -o long --posts 3 --suffix '#pico8'
equal "$(cat long/post-1.txt long/post-2.txt)" "$(cat long/post.txt)"
contains long/post-2.txt '--#pico8'
exits 0 post long.lua -o long --limit 400 --target twitter --json
contains "$out" '"target": "x"'
[[ ! -e long/post-1.txt ]] || fail "a part of the old thread stayed"

mkdir blog
echo mine >blog/post.txt
exits 2 post short.lua -o blog
equal "$(cd blog && echo * && cat post.txt)" $'post.txt\nmine'
exits 0 post short.lua -o blog --force

printf 'pico-8 cartridge\nversion 42\n__lua__\nspr(1)\n__gfx__\n00000000777\n' >sprite.p8
exits 0 post sprite.p8 -o sprite --target postcart
contains "$out" "with its data"
exits 0 diff sprite.p8 sprite/post.txt

echo "${code/\/2/\/13}" >thirteen.lua
exits 0 post thirteen.lua --fix -o fixed
contains fixed/post.txt 't()/11'
contains "$err" "Found an exact loop of 330 frames"

# Sixteen seconds are too many for a GIF on X.
echo "${code/\/2/\/16}" >slow.lua
mkdir tools
PATH=$PWD/tools exits 0 post slow.lua -o shorter
contains "$err" "too long for a GIF on X"
[[ -e shorter/post.gif ]] || fail "no GIF"
PATH=$PWD/tools exits 2 post short.lua --format mp4 -o none
contains "$err" "MP4 needs ffmpeg"
exits 2 post short.lua --target postcart --format mp4 -o none
exits 2 post short.lua --seconds 200 -o none
[[ ! -e none ]] || fail "a refused post left a folder"
if has_ffmpeg; then
  exits 0 post short.lua --target bluesky --format mp4 --scale 3 -o bluesky
  contains "$out" "180 frames at 30 fps (6 s), 256x256"
  contains bluesky/preview.html "<video"
fi

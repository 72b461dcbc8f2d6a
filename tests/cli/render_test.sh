# shellcheck shell=bash
source "$(dirname "$0")/harness.sh"

bytes() { wc -c <"$1" | tr -d ' '; }
picture=$((128 * 128 * 3))
echo 'n=0::_::cls()circfill(n%45*2,64,9,8)n+=1flip()goto _' >ball.lua

exits 0 render ball.lua --seconds 0.9833333 --fps 60 --scale 1 --format rgb -o -
equal "$(bytes "$out")" $((59 * picture))
equal "$(bytes "$err")" 0
exits 0 render ball.lua --frames 3 --scale 2 -o ball.rgb
equal "$(bytes ball.rgb)" $((3 * 4 * picture))

exits 0 render ball.lua -o "my ball.GIF"
contains "$err" "exact loop of 45 frames at 30 fps (1.5 s)"
equal "$(head -c 6 "my ball.GIF")" GIF89a
exits 0 render - -o - <ball.lua
cmp "$out" "my ball.GIF"
exits 0 render ball.lua -o back.gif --loop pingpong
contains "$err" "88 frames"

echo 'function _update60()cls()pset(t()*60%128,9,7)end' >fast.lua
exits 0 render fast.lua --seconds 1 -o fast.gif
contains "$err" "resampled to 30 fps"
exits 0 render fast.lua --seconds 1 --fps 60 -o fast.gif
contains "$err" "50 frames at 50 fps (1 s)"
exits 0 render fast.lua --seconds 1 --scale 1 -o fast.webp
contains "$err" "60 frames at 60 fps (1 s)"

exits 0 render ball.lua --frames 3 -o 'frames/%02d.png'
equal "$(echo frames/*)" "frames/00.png frames/01.png frames/02.png"
exits 0 render ball.lua --start 0.0667 --frames 1 -o still.png
cmp still.png frames/02.png
echo mine >frames/02.png
exits 0 render ball.lua --frames 2 -o 'frames/%02d.png'
contains "$err" "frames/02.png was already there"
on_windows || exits 0 render ball.lua --frames 2 --format png -o /dev/null

# A failure leaves what was there, and nothing else.
mkdir kept
echo 'n=0::_::cls(n)n+=1 if(n==400)n=nil
flip()goto _' >fails.lua
for format in gif apng webp rgb png; do
  echo old >"kept/a.$format"
  exits 1 render fails.lua --seconds 20 --scale 1 -o "kept/a.$format" --force
  contains "$err" "fails.lua:1:"
  equal "$(cat "kept/a.$format")" old
done
equal "$(find kept -type f | wc -l | tr -d ' ')" 5

exits 2 render ball.lua -o ball.lua --format gif
exits 2 render ball.lua -o ball.jpg
contains "$err" "--format"
exits 2 render ball.lua -o a.gif --scale 17
exits 2 render ball.lua -o a.gif --seconds 1 --frames 1
exits 2 render ball.lua -o a.gif --start 3599 --seconds 2
contains "$err" "an hour"
exits 2 render ball.lua -o missing/a.gif --frames 1
[[ ! -e a.gif ]] || fail "a refused render left a file"

# MP4 needs a working ffmpeg.
mkdir tools
PATH=$PWD/tools exits 2 render ball.lua -o a.mp4
contains "$err" "MP4 needs ffmpeg"
printf '#!/bin/sh\necho "Unknown encoder" >&2\nexit 1\n' >tools/ffmpeg
chmod +x tools/ffmpeg
if ! on_windows; then
  PATH=$PWD/tools exits 2 render ball.lua -o a.mp4
  contains "$err" "ffmpeg failed: Unknown encoder"
fi
[[ ! -e a.mp4 ]] || fail "a failed video left a file"
if has_ffmpeg; then
  exits 0 render ball.lua --scale 2 -o "./-a; b.mp4"
  equal "$(ffprobe -v error -of csv=p=0 -show_entries stream=codec_name,width,pix_fmt,nb_frames \
    "./-a; b.mp4")" "h264,256,yuv420p,180"
fi

# Without -o, the name is tcart's choice, so only its own file is replaced.
mkdir -p named
echo 'cls(8)' >named/red.lua
exits 0 render named/red.lua
exits 0 render named/red.lua --scale 2
contains "$err" "Wrote red.gif"
printf 'GIF89a mine' >red.gif
exits 2 render named/red.lua
contains red.gif mine
exits 2 render - <named/red.lua

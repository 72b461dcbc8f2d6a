# shellcheck shell=bash
source "$(dirname "$0")/harness.sh"

printf '%s\n' '?"\asfl04cegb"' '::_::cls(t()*2%2)flip()goto _' >tune.lua
printf '%s\n' '?"\acegb"' >ended.lua

exits 0 render tune.lua --seconds 2 -o tune.wav
equal "$(head -c 4 tune.wav)" RIFF
equal "$(wc -c <tune.wav | tr -d ' ')" $((44 + 2 * 2 * 22050))
exits 0 render tune.lua --seconds 2 --format wav -o -
cmp -s "$out" tune.wav || fail "standard output differs from the file"
exits 2 render tune.lua --mute -o muted.wav
exits 0 render ended.lua --seconds 1 -o ended.wav
contains "$err" "stops all sound when a cart ends"

# Without ffmpeg, a post falls back on a GIF.
mkdir tools
PATH=$PWD/tools exits 0 post tune.lua -o plain
contains "$err" "makes sound"
[[ -f plain/post.gif ]] || fail "no GIF"

if has_ffmpeg; then
  streams() { ffprobe -v error -of csv=p=0 -show_entries stream=codec_name "$1" | xargs; }
  exits 0 render tune.lua --seconds 1 --scale 2 -o tune.mp4
  equal "$(streams tune.mp4)" "h264 aac"
  exits 0 render tune.lua --seconds 1 --scale 2 --mute -o muted.mp4
  equal "$(streams muted.mp4)" h264
  exits 0 render ended.lua --seconds 1 --scale 2 -o ended.mp4
  equal "$(streams ended.mp4)" h264
  exits 0 post tune.lua --scale 2 -o heard
  equal "$(streams heard/post.mp4)" "h264 aac"
  exits 0 post tune.lua --mute -o muted
  [[ -f muted/post.gif ]] || fail "no GIF"
fi

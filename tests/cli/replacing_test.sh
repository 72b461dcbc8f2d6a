# shellcheck shell=bash
source "$(dirname "$0")/harness.sh"

# keeps FILE ARGS...: the command is refused, and the file is as it was.
keeps() {
  local file=$1
  shift
  cp "$file" "$scratch/before"
  exits 2 "$@"
  contains "$err" "refusing"
  cmp "$file" "$scratch/before"
}

echo 'function _draw() cls(t()*30) end' >a.lua
printf '__lua__\nspr(0)\n__gfx__\n7\n' >game.p8
printf '__lua__\nspr(0)\n__gfx__\n8\n' >other.p8
echo '<svg viewBox="0 0 9 9"><path d="M1 1L8 8" stroke="red"/></svg>' >line.svg
echo 'Notes on my carts.' >notes.txt
exits 0 convert game.p8 -o game.p8.png
exits 0 convert game.p8 -o game.rom
exits 0 pack line.svg -o line.txt

for cart in game.p8 game.p8.png game.rom; do
  for command in convert minify unminify; do keeps $cart $command a.lua -o $cart; done
  keeps $cart convert other.p8 -o $cart
  contains "$err" "its sprites would be lost"
  keeps $cart pack line.svg --cart -o $cart
done
keeps game.p8.png render a.lua --frames 1 -o game.p8.png
keeps game.p8.png render a.lua --frames 2 -o game.p8.png
keeps game.p8.png sweep a.lua --replace 30 --values 1,2 -o game.p8.png
keeps game.p8.png unpack line.txt -o game.p8.png
keeps game.p8.png diff a.lua game.p8 -o game.p8.png
keeps game.p8 render a.lua --frames 1 --format gif -o game.p8
keeps notes.txt minify a.lua -o notes.txt
keeps notes.txt pack line.svg -o notes.txt
keeps a.lua minify a.lua -o a.lua --force

# Running again works, after a change to the source too.
printf '9\n' >>game.p8
sed -i.old 's/^7$/a/' game.p8
exits 0 convert game.p8 -o game.p8.png
exits 0 pack line.svg --cart -o line.txt
exits 0 minify a.lua -o line.txt
exits 0 minify a.lua -o line.txt
exits 0 convert a.lua -o game.p8 --force
lacks game.p8 __gfx__

exits 0 render a.lua --frames 5 -o frames/
echo mine >frames/0009.png
exits 0 render a.lua --frames 2 --start 1 -o frames/%04d.png
equal "$(echo frames/*)" "frames/0000.png frames/0001.png frames/0009.png"
keeps frames/0009.png render a.lua --frames 10 -o frames/
equal "$(echo frames/*)" "frames/0000.png frames/0001.png frames/0009.png"
exits 0 render a.lua --frames 10 -o frames/ --force

# One writer serves every command.
for command in "minify a.lua" "unminify a.lua" "pack line.svg --cart"; do
  read -ra words <<<"$command"
  exits 0 "${words[@]}" -o OUT.P8
  contains OUT.P8 __lua__
  exits 0 "${words[@]}" -o out.rom
  equal "$(($(wc -c <out.rom)))" 32768
done

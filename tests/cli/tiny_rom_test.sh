# shellcheck shell=bash
source "$(dirname "$0")/harness.sh"

cat >demo.lua <<'LUA'
function _draw()
  cls()
  for ring = 1, 9 do
    circ(64 + cos(t() / ring) * 30, 64 + sin(t() / ring) * 30, ring * 3, ring)
    line(64 + cos(t() * ring) * 30, 64 + sin(t() * ring) * 30, 64, 64, ring)
  end
end
LUA
exits 0 minify demo.lua --target bytes --effort 1 -o small.lua
exits 0 convert small.lua --format tiny-rom -o demo.rom
size=$(wc -c <demo.rom | tr -d ' ')
exits 0 count small.lua --target bytes --limit "$size"
exits 1 count demo.rom --target bytes --limit $((size - 1))
contains "$out" "1 over"
exits 0 diff demo.lua demo.rom --seconds 2

exits 1 minify demo.lua --target bytes --effort 1 --limit 20
contains "$err" "$size bytes"
exits 2 minify demo.lua --target bytes --suffix '#pico8'
exits 2 post demo.lua --target bytes -o post

mkdir archive
cp demo.lua archive
exits 0 verify archive --update --target bytes --limit $((size + 20))
exits 1 verify archive --target bytes --limit 20

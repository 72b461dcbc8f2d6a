# shellcheck shell=bash
source "$(dirname "$0")/harness.sh"

cat >dot.lua <<'CART'
-- a dot
local colour = 8
function _draw()
  cls()
  circfill(64, 64, 20 + sin(time()) * 10, colour)
  pset(100, 100, 7)
end
CART
exits 0 minify dot.lua --effort 1 --explain
contains "$out" "circfill(64,64,"
lacks "$out" "colour"
contains "$err" "to spare of 280"
contains "$err" "proved  layout"

exits 0 minify dot.lua --effort 1 --suffix '#pico8' -o post.txt
equal "$(tail -n 1 post.txt)" "--#pico8"
exits 0 run post.txt --frames 2

exits 1 minify - --effort 1 --limit 50 <dot.lua
contains "$out" "circfill"
contains "$err" "over the limit of 50"
contains "$err" "Where they go"
contains "$err" "drop pset(100,100,7)"
exits 0 minify dot.lua --effort 1 --limit 50 --allow-change 1 --json
contains "$out" '"applied": true'

exits 2 minify dot.lua -o dot.lua
contains dot.lua "-- a dot"
exits 2 minify dot.lua --limit 5 --suffix '#tweetcart'
exits 2 minify absent.lua
echo 'x=1 y++' >bad.lua
exits 1 minify bad.lua
contains "$err" "bad.lua:1:"

# Text carries no sprites.
printf 'pico-8 cartridge // http://www.pico-8.com\nversion 41\n__lua__\nspr(1,9,9)\n__gfx__\n0000000088888888\n' >sprite.p8
exits 0 minify sprite.p8
contains "$err" "sprites"
exits 0 minify sprite.p8 -o short_sprite.p8
lacks "$err" "sprites"

printf 'function _draw()cls()\nfor i=1,pget(0,0) do\nprinth(i)\nend\nend\n' | exits 0 minify - --explain
contains "$err" "No trial ran these lines"

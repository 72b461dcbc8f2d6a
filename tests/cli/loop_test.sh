# shellcheck shell=bash
source "$(dirname "$0")/harness.sh"

echo '::_::cls()circfill(64+cos(t()/4)*40,64,9)flip()goto _' >exact.lua
exits 0 loop exact.lua --json
contains "$out" '"kind": "exact"'
contains "$out" '"frames": 120'
contains "$out" '"fps": 30'
exits 0 loop exact.lua --fix
contains "$err" "nothing to change"

echo '::_::cls()circfill(64+cos(t()/7)*40,64+sin(t()/4)*40,9)flip()goto _' >long.lua
exits 0 loop long.lua --fix --longest 8
contains "$out" "long.lua:1:27: t()/7 -> t()/8 (12% slower)"
exits 0 loop long.lua --fix --longest 8 --json
contains "$out" '"to": "t()/8"'
exits 0 loop long.lua --fix --target x -o fixed.p8
exits 0 loop fixed.p8 --target x
contains "$out" "method  exact"
exits 2 loop long.lua --fix -o long.lua
exits 2 loop long.lua -o other.lua

echo '::_::pset(rnd(128),rnd(128),7)flip()goto _' >grows.lua
exits 0 loop grows.lua
contains "$out" "kind    none"
exits 1 loop grows.lua --fix -o never.lua
contains "$err" "grows.lua:1:11: error: no change of pace"
[[ ! -e never.lua ]] || fail "a cart was written"
exits 0 render grows.lua -o a.gif
contains "$err" "dissolves into its start"
exits 0 render grows.lua -o a.gif --loop cut
contains "$err" "The seam shows"
exits 1 render grows.lua -o a.gif --loop exact
contains "$err" "do not repeat exactly"
exits 2 render grows.lua -o a.gif --loop once --seconds 2

echo '::_::for i=0,99do pset(rnd(128),rnd(128),rnd(16))end flip()goto _' >spray.lua
exits 0 loop spray.lua --json
contains "$out" '"kind": "none"'
contains "$out" '"method": "replay"'

echo 'function _draw()cls(btn(4)and 7)end' >game.lua
exits 0 render game.lua -o a.gif
contains "$err" "reads buttons"

echo 'flip()x=nil+1' >fails.lua
exits 1 loop fails.lua
contains "$err" "fails.lua:1:"

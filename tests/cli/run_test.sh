source "$(dirname "$0")/harness.sh"

echo 'printh("♥"..sin(.25))' | exits 0 run -
equal "$(cat "$out")" "♥-1"

echo '::_::n=(n or 0)+1 printh(n)flip()goto _' >count.lua
for engine in auto lua fast; do
  exits 0 run count.lua --frames 7 --engine $engine
  equal "$(tail -n 1 "$out")" 7
done
exits 0 run count.lua --seconds 2
equal "$(tail -n 1 "$out")" 60
exits 2 run count.lua --seconds 1 --frames 1
exits 2 run missing.lua

printf 'x=1\n y=x+speed\n' >broken.lua
exits 1 run broken.lua
contains "$err" "broken.lua:2:6: error: attempt to perform arithmetic on a nil value"

echo 's="ab" for i=1,15 do s..=s end' >long.lua
exits 0 run long.lua
exits 1 run long.lua --engine fast
contains "$err" "a string of over 32 KB"

echo '0.5s x' >press.txt
echo 'function _update() if(btnp(❎))printh(t())end' >press.lua
exits 0 run press.lua --input press.txt --seconds .6
equal "$(cat "$out")" 0.5667

printf 'function _update60()\n x=1\n for i=1,99 do cls() end\nend\n' >slow.lua
exits 0 profile slow.lua --lines 1
contains "$out" "over the budget"
contains "$out" "slow.lua:3  for i=1,99 do cls() end"
lacks "$out" "x=1"
exits 0 profile slow.lua --json
contains "$out" '"fps": 60'

echo 'function _update() printh(btn(1)) end' >pad.lua
printf '# walk\r0 right\r' >old-mac.input
exits 0 run pad.lua --frames 1 --input old-mac.input
contains "$out" true
printf '\xff\xfe0\0 \0x\0' >wide.input
exits 2 run pad.lua --input wide.input
contains "$err" "wide.input is UTF-16"

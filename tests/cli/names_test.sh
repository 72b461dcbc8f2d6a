# shellcheck shell=bash
# Names and bytes that differ between systems.
source "$(dirname "$0")/harness.sh"

folder="Zoë's carts/星 🎮"
mkdir -p "$folder"
echo 'colour=9' >"$folder/é.lua"
printf '#include é.lua\r\nfunction _draw() cls(colour) circ(64,64,t()*30%%9,7) end\r\n' >"$folder/♥.lua"

exits 0 minify "$folder/♥.lua" -o "$folder/ü.txt"
contains "$folder/ü.txt" circ
exits 2 minify "$folder/♥.lua" -o "$folder/é.lua"
contains "$err" "🎮/é.lua"
exits 0 render "$folder/♥.lua" --frames 9 -o "$folder/ü.gif"
exits 0 render - --frames 9 -o - <<<'colour=9 function _draw() cls(colour) circ(64,64,t()*30%9,7) end'
cmp "$out" "$folder/ü.gif"
exits 0 convert "$folder/♥.lua" -o "$folder/ü.rom"
exits 0 convert - --format rom <"$folder/ü.rom"
cmp "$out" "$folder/ü.rom"
rm "$folder/ü.rom"

exits 0 verify --update
[[ -f golden/$folder/♥.lua.golden ]] || fail "no golden file in $(find golden -type f)"
exits 0 verify "$PWD/$folder"
if on_windows; then
  exits 0 verify "Zoë's carts\\星 🎮\\♥*.lua"
  contains "$out" "1 passed"
  exits 2 minify "$folder/♥.lua" -o "$folder/É.LUA"
  exits 0 render "$folder/♥.lua" --frames 2 --format png -o NUL
fi

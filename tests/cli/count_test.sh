# shellcheck shell=bash
source "$(dirname "$0")/harness.sh"

printf '\xef\xbb\xbffillp(▒)\r\nx=p.cx\r\n' >"my cart.LUA"
exits 0 count "my cart.LUA"
contains "$out" "X              35 / 280"
contains "$out" "PICO-8         15 / 65535"
contains "$out" "Tokens          7 / 8192"
contains "$err" "X takes 'p.cx' for a link"

exits 0 count - --json <"my cart.LUA"
contains "$out" '"length": 35'
contains "$out" '"kind": "link"'

printf 'x="%0290d"' 0 >long.lua
exits 0 count long.lua
contains "$out" "14 over"
exits 1 count long.lua --target x
exits 0 count long.lua --target bluesky

printf '?“hi”\n#tweetcart\n' >pasted.lua
exits 0 count pasted.lua
contains "$out" "X               5 / 280"
contains "$err" "curly quotes"

echo 'x=1e3' >standard.lua
exits 1 count standard.lua
contains "$err" "write '1e3' as 1000"
exits 2 count absent.lua

# A capital is posted as an italic, which weighs 2.
echo '?"HI"' >capitals.lua
exits 0 count capitals.lua
contains "$out" " 7 / 280"

exits 1 count capitals.lua long.lua --limit 100
contains "$out" "long.lua"
contains "$out" " 7 / 100"
exits 0 count capitals.lua long.lua --target postcart --json
equal "$(grep -c '"postcart"' "$out")" 2
exits 2 count absent.lua long.lua
contains "$out" "14 over"

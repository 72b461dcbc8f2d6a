# shellcheck shell=bash
source "$(dirname "$0")/harness.sh"

printf '__lua__\nc=cos--café\nprinth(c(0)+sget(0,0))\n__gfx__\n7\n' >tweet.p8
exits 0 unminify tweet.p8
contains "$out" "--café"
contains "$out" "printh(cos(0) + sget(0, 0))"
contains "$err" "not the cart's sprites"

exits 0 unminify tweet.p8 -o readable.p8
exits 0 run readable.p8
equal "$(cat "$out")" 8

exits 2 unminify tweet.p8 -o tweet.p8
exits 1 unminify - <<<'x=('
contains "$err" "<stdin>:1:4: error"

# shellcheck shell=bash
source "$(dirname "$0")/harness.sh"

printf 'r=9\n::_::cls()circfill(64,64,r,8)\ncirc(t()*8,64,20,7)flip()goto _\n' >a.lua
exits 0 sweep a.lua --replace r --range 1:4 -o range.png
exits 0 sweep a.lua --replace r --values 1,2,3,4 -o list.png
cmp range.png list.png
exits 0 sweep a.lua --replace 20 --values '-1,mid(1,2,3)' --seconds 1 -o a.gif
contains "$err" "30 frames"

exits 2 sweep a.lua --replace 8 --range 1:4 -o b.png
contains "$err" "'8' is at 2:28, 3:10; choose one with --at, or give --all"
exits 0 sweep a.lua --replace 8 --at 3 --range 1:4 -o one.png
exits 0 sweep a.lua --replace 8 --all --range 1:4 -o all.png
! cmp -s one.png all.png || fail "--at and --all made the same sheet"
exits 2 sweep a.lua --replace 99 --range 1:4 -o b.png
exits 2 sweep a.lua --replace r -o b.png

exits 0 sweep a.lua --replace r --range 1:3 --replace 8 --at 3 --values 4,5 -o grid.png
exits 0 sweep a.lua --replace r --replace 8 --at 3 --values 1,2,3 --range 4:5:1 -o same.png
cmp grid.png same.png
exits 2 sweep a.lua --replace r --replace 20 --range 1:3 -o b.png
contains "$err" "once for each --replace"
exits 2 sweep a.lua --replace r --range 1:3 --scale 1 --scale 2 -o b.png
contains "$err" "--scale is given twice"

exits 1 sweep a.lua --replace 8 --at 3:10 --values 1,nil -o b.png
contains "$err" "a.lua:3:"
contains "$err" "with the value nil"
[[ ! -e b.png ]] || fail "a failed sweep left a file"

source "$(dirname "$0")/harness.sh"

dot() { printf '%s\nn=0\n::_::cls(1)pset(n%%128,64,8)\n%s\nn+=1flip()goto _\n' "${1-}" "${2-}"; }
dot >a.lua

dot '-- a remark' | exits 0 diff a.lua -
contains "$out" "draw the same"
lacks "$out" "start differs"

dot '' 'if(n==200)pset(5,6,7)' >pixel.lua
exits 1 diff a.lua pixel.lua -o difference.png
contains "$out" "frame 200 (6.67 s)"
contains "$out" "1 pixel differs, at (5, 6): expected colour 1, got 7"
contains difference.png PNG
exits 0 diff a.lua pixel.lua --seconds 6
exits 2 diff a.lua pixel.lua -o a.lua

dot 'flip()' >late.lua
exits 0 diff a.lua late.lua
contains "$out" "the second runs 2/60 s later"
exits 1 diff a.lua late.lua --exact
contains "$out" "frame 0 "
dot 'flip()' 'if(n==200)pset(5,6,7)' | exits 1 diff a.lua -
contains "$out" "frame 201 "
contains "$out" "1 pixel differs"

dot '' 'if(btn()>0)pset(5,6,7)' >button.lua
exits 1 diff a.lua button.lua
contains "$out" "buttons pressed"
exits 0 diff a.lua button.lua --seed 1

dot 'printh("hi")' | exits 1 diff a.lua - --json
contains "$out" '"actual": "hi"'

dot '' 'if(n==9)f()' >crash.lua
exits 1 diff a.lua crash.lua
contains "$err" "crash.lua:4:"
exits 1 diff crash.lua crash.lua
contains "$out" "Both carts crash"
echo 'x=' | exits 1 diff a.lua -
exits 2 diff a.lua missing.lua

# A difference late in a long loop, and one in sound alone.
dot '' 'if(n==2000)pset(5,6,7)' | exits 1 diff a.lua -
contains "$out" "frame 2000 "
dot '' 'if(n==30)?"\ac2\0"' | exits 1 diff a.lua -
contains "$out" "sound different"

# Carts that never flip are compared turn by turn.
spray() { echo "::_::x=rnd(128)y=rnd(128)circfill(x,y,3,$1)goto _"; }
spray 'flr(x/9+t())' >spray.lua
spray 'x/9+t()' >quicker.lua
exits 0 diff spray.lua quicker.lua
contains "$out" "% faster"
exits 1 diff spray.lua quicker.lua --exact
exits 1 diff spray.lua quicker.lua --speed-change 1
spray 'x/8+t()' | exits 1 diff spray.lua -

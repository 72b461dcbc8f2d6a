-- run() hands a string or a number to the next start, and upper memory survives.
n=@0x8000 poke(0x8000,n+1)
printh(n.." ["..stat(6).."]")
if(n==0)run("x y")
if(n==1)run()
if(n==2)run(12.5)
if(n==3)run({})
if(n==4)run("a\0b")
if(n==5)run("")
if(n==6)memset(0x4300,65,1025) run(chr(peek(0x4300,1025)))
printh(tostr(load"absent.p8").." "..select(2,load()))
printh(type(_pausemenu).." "..tostr(_end_of_program).." "..tostr(_map_display(1)))
printh(@0x3100 .." "..@0x31ff .." "..@0x3241 .." "..@0x42fd)
function _init() printh(_end_of_program) end
function _mainloop() printh("its own loop") end
function _draw() printh("never") end
-- expect: 0 []
-- expect: 1 [x y]
-- expect: 2 [x y]
-- expect: 3 [12.5]
-- expect: 4 [12.5]
-- expect: 5 [a]
-- expect: 6 [a]
-- expect: 7 [a]
-- expect: false access denied
-- expect: table [nil] false
-- expect: 65 68 1 16
-- expect: 1
-- expect: its own loop

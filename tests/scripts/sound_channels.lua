for i=0,15 do
 for n=0,31 do poke2(0x3200+68*i+2*n,0xa18) end
 poke(0x3241+68*i,i==2 and 10 or 40)
end
function show(result)
 printh(stat(46).." "..stat(47).." "..stat(48).." "..stat(49).." -> "..tostr(result))
end

show(sfx(0))        -- expect: 0 -1 -1 -1 -> 0
show(sfx(1,3))      -- expect: 0 -1 -1 1 -> 3
show(sfx(1))        -- expect: 0 1 -1 -1 -> 1
sfx(2) sfx(3)
-- With no channel free, the fastest sound gives way, or the last of equals.
show(sfx(4))        -- expect: 0 1 4 3 -> 2
show(sfx(5))        -- expect: 0 1 4 5 -> 3
show(sfx(1,-2))     -- expect: 0 -1 4 5 -> [nil]
show(sfx(1,4))      -- expect: 0 -1 4 5 -> [nil]
show(sfx(-1))       -- expect: -1 -1 -1 -1 -> -1

poke(0x3100,8,9,10,67)
music(0,0,9)
show(sfx(1))        -- expect: 8 1 10 -1 -> 1
show(sfx(-1))       -- expect: 8 9 10 -1 -> -1
printh(stat(54).." "..tostr(stat(57)))  -- expect: 0 true
music(0,0,15)
show(sfx(1))        -- expect: 8 9 10 -1 -> -1
music(-1)
printh(stat(54).." "..tostr(stat(57)))  -- expect: -1 false

for i=1,5 do print("\as9c") end
show()              -- expect: 63 62 61 63 -> [nil]

printh(serial(0x808,0,8.5))  -- expect: 8.5
printh(stat(108))            -- expect: 8

-- ticks 4140
function wait(n) for i=1,n do for j=1,9999 do end end end
x=0
function _draw()
 cls(1)
 x+=1
 circfill(x%128,64,9,8)
 if x==2000 then wait(200) end
 if x==2100 then wait(400) end
end

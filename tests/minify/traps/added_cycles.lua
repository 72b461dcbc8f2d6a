-- ticks 500 30:4
n=20
function _update()
 if btnp(2) and n<90 then n+=1 end
end
function _draw()
 cls()
 local k=t()
 for i=0,n do
  for j=0,n do
   local x=i*128/n
   local y=j*128/n
   local d=x*x/99+y*y/99
   pset(x,y,d+d*k/99+x+y)
  end
 end
end

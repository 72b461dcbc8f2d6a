-- ticks 4060
es={{x=0}}
f=0
function _update()
 f+=1
 if f==2000 then add(es,{x=5}) end
 for e in all(es) do e.x=(e.x+3)%99 end
end
function _draw()
 cls()
 for e in all(es) do line(e.x,9,es[#es].x,99,7) end
end

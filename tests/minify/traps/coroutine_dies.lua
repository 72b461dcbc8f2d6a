-- ticks 4260
lines={"hi","there","bye"}
function talk()
 local i=1
 while true do
  local s=lines[i\700+1]
  print(s,64-#s*2,60,7)
  i+=1
  yield()
 end
end
co=cocreate(talk)
function _draw()
 cls()
 circfill(64+sin(t())*9,90,4,8)
 coresume(co)
end

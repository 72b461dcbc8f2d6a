-- ticks 4060
scores={}
f=0
function _draw()
 cls()
 f+=1
 if f==2000 then scores={40,-5,12} end
 for s in all(scores) do
  if s<0 then s=0 end
  print(s)
 end
end

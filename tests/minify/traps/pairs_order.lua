-- ticks 4060
stats={}
stats.coins=0
stats.kills=0
stats.time=0
function _draw()
 cls()
 stats.time+=1
 if stats.time>2000 then
  for k,v in pairs(stats) do print(k..": "..v) end
 end
end

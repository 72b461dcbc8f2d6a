-- ticks 4060
items={"sword","shield","potion"}
f=0
function _draw()
 cls()
 f+=1
 if f==2000 then items[2]=nil end
 for i=1,#items do print(items[i] or "-",9,i*8,7) end
end

-- ticks 4060
actor={visible=true}
function actor:new(o) return setmetatable(o,{__index=self}) end
p=actor:new{x=0}
function _draw()
 cls()
 p.x+=.05
 if p.x>100 then p.visible=false end
 if p.visible then circfill(p.x,64,4,8) end
end

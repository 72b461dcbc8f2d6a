-- ticks 4060
ball={x=0}
function ball:move(d) self.x+=d return self end
f=0
function _draw()
 cls()
 f+=1
 if f>2000 then ball:move(1):move(2) end
 circfill(ball.x%128,64,4,8)
end

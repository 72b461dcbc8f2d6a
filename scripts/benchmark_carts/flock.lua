-- A flock of birds, written with a vector class: metamethods and short-lived tables.
vector={}
vector.__index=vector
function vec(x,y) return setmetatable({x=x,y=y},vector) end
function vector.__add(a,b) return vec(a.x+b.x,a.y+b.y) end
function vector.__sub(a,b) return vec(a.x-b.x,a.y-b.y) end
function vector.__mul(a,k) return vec(a.x*k,a.y*k) end
function vector.__len(a) return sqrt(a.x*a.x+a.y*a.y) end
function vector:limited(most)
 local size=#self
 return size>most and self*(most/size) or self
end

function _init()
 birds={}
 for i=1,26 do
  add(birds,{at=vec(rnd(128),rnd(128)),speed=vec(rnd(2)-1,rnd(2)-1),colour=8+i%7})
 end
end

function _update()
 local goal=vec(64+cos(t()/7)*40,64+sin(t()/5)*40)
 for bird in all(birds) do
  local pull=(goal-bird.at)*.002
  for other in all(birds) do
   local gap=other.at-bird.at
   local distance=#gap
   if distance<7 then
    pull-=gap*.02
   elseif distance<20 then
    pull+=(other.speed-bird.speed)*.01
   end
  end
  bird.speed=(bird.speed+pull):limited(2)
  bird.at+=bird.speed
 end
end

function _draw()
 cls(1)
 for bird in all(birds) do
  local tail=bird.at-bird.speed*3
  line(tail.x,tail.y,bird.at.x,bird.at.y,bird.colour)
  circfill(bird.at.x,bird.at.y,1,7)
 end
end

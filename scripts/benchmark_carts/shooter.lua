-- A shooter that plays itself: classes through _ENV, coroutines, sprites, a map, text and sound.
game=_ENV
class=setmetatable({},{__index=game})
class.__index=class
function class:extend(fields)
 fields.__index=fields
 return setmetatable(fields,self)
end
function class:spawn(fields)
 return add(things,setmetatable(fields,self))
end

thing=class:extend{x=0,y=0,dx=0,dy=0,sprite=1}
function thing.update(_ENV)
 x+=dx y+=dy
 if(y<-16 or y>140)del(things,_ENV)
end
function thing.draw(_ENV) spr(sprite,x-4,y-4,1,1,dx<0) end

spark=thing:extend{life=20}
function spark.update(_ENV)
 x+=dx y+=dy dx*=.9 dy*=.9 life-=1
 if(life<0)del(things,_ENV)
end
function spark.draw(_ENV) circfill(x,y,life/8,10-life\8) end

enemy=thing:extend{sprite=2,dy=.6,hostile=true}
function enemy.update(_ENV)
 dx=sin(y/60)
 thing.update(_ENV)
end

shot=thing:extend{dy=-3}
function shot.update(_ENV)
 thing.update(_ENV)
 for other in all(things) do
  if other.hostile and abs(other.x-x)<5 and abs(other.y-y)<5 then
   del(things,other) del(things,_ENV)
   game.score+=10
   sfx(0)
   for i=1,12 do spark:spawn{x=x,y=y,dx=rnd(4)-2,dy=rnd(4)-2} end
   break
  end
 end
end
function shot.draw(_ENV) line(x,y,x,y+3,12) end

ship=thing:extend{sprite=3,y=116,heat=0}
function ship.update(_ENV)
 x=64+sin(t()/4)*50 heat+=1
 if(heat%5==0)shot:spawn{x=x,y=y}
end

function waves()
 while true do
  local x=rnd(100)+14
  for i=1,6 do
   enemy:spawn{x=x,y=-8}
   for wait=1,6 do yield() end
  end
 end
end

function _init()
 for y=0,7 do
  for x=8,39 do sset(x,y,rnd(x<32 and 16 or 1.05)) end
 end
 for x=0,15 do
  for y=0,16 do mset(x,y,rnd{0,4}) end
 end
 poke2(0x3200,0x0a20,0x0818)
 things,score,script={},0,cocreate(waves)
 ship:spawn{}
end

function _update60()
 coresume(script)
 for each in all(things) do each:update() end
end

function _draw()
 cls()
 map(0,0,0,t()*20%8-8,16,17)
 foreach(things,function(each) each:draw() end)
 print("score "..score,2,2,7)
end

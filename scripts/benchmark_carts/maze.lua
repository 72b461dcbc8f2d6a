-- Digs a maze and solves it, again and again: recursion, string keys, sorting and pairs().
size=15
steps={{1,0},{-1,0},{0,1},{0,-1}}
function key(x,y) return x..","..y end

function dig(x,y)
 local cell={x=x,y=y,doors={}}
 cells[key(x,y)]=cell
 local left={unpack(steps)}
 while #left>0 do
  local dx,dy=unpack(del(left,rnd(left)))
  local nx,ny=x+dx,y+dy
  if mid(0,nx,size-1)==nx and mid(0,ny,size-1)==ny and not cells[key(nx,ny)] then
   local other=dig(nx,ny)
   add(cell.doors,other) add(other.doors,cell)
  end
 end
 return cell
end

function enqueue(queue,cell,cost)
 local at=#queue+1
 while at>1 and queue[at-1].cost<cost do at-=1 end
 add(queue,{cell=cell,cost=cost},at)
end

function solve(start,goal)
 local queue,from={},{[start]=start}
 enqueue(queue,start,0)
 while not from[goal] do
  local cell=deli(queue).cell
  for _,other in ipairs(cell.doors) do
   if not from[other] then
    from[other]=cell
    enqueue(queue,other,abs(other.x-goal.x)+abs(other.y-goal.y))
   end
  end
 end
 local path={goal}
 while path[#path]!=start do add(path,from[path[#path]]) end
 return path
end

frame=0
function _update()
 if frame%30==0 then cells={} start=dig(0,0) end
 frame+=1
 path=solve(start,cells[key(frame%size,size-1)])
end

function _draw()
 cls()
 for _,cell in pairs(cells) do
  for _,other in ipairs(cell.doors) do
   rectfill(cell.x*8+5,cell.y*8+5,other.x*8+9,other.y*8+9,5)
  end
 end
 line()
 for cell in all(path) do line(cell.x*8+7,cell.y*8+7,10) end
 print(#path.." steps",2,122,7)
end

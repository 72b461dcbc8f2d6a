-- ticks 4060
function branch(x,y,a,l,c)
 local u,v=x+cos(a)*l,y+sin(a)*l
 line(x,y,u,v,c)
 if l>9 then
  branch(u,v,a-.1,l*.7,c+1)
  branch(u,v,a+.1,l*.7,c+1)
 end
 circfill(u,v,2,c)
end
age=0
function _draw()
 cls()
 age+=1
 branch(64,127,.25,age/220,3)
end

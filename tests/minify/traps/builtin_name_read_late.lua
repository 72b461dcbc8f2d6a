-- ticks 8
mid=1
function bump() mid+=1 return mid end
printh(mid+bump())

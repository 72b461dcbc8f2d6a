-- ticks 4060
f=0
function _draw()
 cls()
 f+=1
 circfill(f%128,99,4,12)
 if f>2000 then
  color(8)
  stop("game over")
 end
end

-- ticks 24100
calls=0
step=3
function stat() calls+=step end
function _draw()
 cls()
 if t()>400 and t()<401 then circ(64,64,calls%7) end
end

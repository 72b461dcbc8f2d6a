-- With no update to start the count afresh, _init is part of the first frame's load.
function burn(k) for i = 1, k do for j = 1, 97 do end end end
n = 0
function _init() burn(1100) end
function _draw()
  burn(500)
  n += 1
  if n < 6 then printh(stat(7)) end
end

-- expect: 30
-- expect: 15
-- expect: 15
-- expect: 30
-- expect: 30

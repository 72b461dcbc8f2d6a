-- After a flip the picture is no longer held, so a _draw that overruns does not halve the rate.
n = 0
function _update() flip() end
function _draw()
  for i = 1, 3000 do for j = 1, 97 do end end
  n += 1
  if n < 4 then printh(stat(7)) end
end

-- expect: 30
-- expect: 30
-- expect: 30

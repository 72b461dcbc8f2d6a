-- What the main loop spends between _update and _draw, to the cycle, at 30 and at 15 fps.
frame = 0
function _update() end

function _draw()
  frame += 1
  if frame > 12 then return end
  local spent = 0
  if frame % 5 > 0 then spent += 1 end
  if frame % 5 > 1 then spent += 1 end
  if frame % 5 > 2 then spent += 1 end
  if frame % 5 > 3 then spent += 1 end
  printh(stat(7) .. " " .. tostr(stat(1), 1))
  for i = 1, frame > 5 and 150 or 0 do memset(0, 0, 4000) end
end

-- expect: 30 0x0000.00c1
-- expect: 30 0x0000.004e
-- expect: 30 0x0000.004e
-- expect: 30 0x0000.004e
-- expect: 30 0x0000.004e
-- expect: 30 0x0000.004e
-- expect: 15 0x0000.0058
-- expect: 15 0x0000.0059
-- expect: 15 0x0000.0059
-- expect: 15 0x0000.0058
-- expect: 15 0x0000.0058
-- expect: 15 0x0000.0058

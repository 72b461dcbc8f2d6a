-- The main loop finds its helpers by name, and _update_buttons moves t() on by the ticks it is given.
local advance, updates = _update_buttons, 0

function _update_buttons(ticks)
  advance(ticks + updates)
  updates += 1
  if updates < 5 then printh(ticks .. " " .. t()) end
end

function _update() end

-- expect: 2 0.0667
-- expect: 2 0.1167
-- expect: 2 0.1833
-- expect: 2 0.2667

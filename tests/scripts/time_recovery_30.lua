-- When a halved frame rate comes back. Each case follows an overrun, and prints the next five rates.
function burn(frames) for i = 1, frames * 1398 do for j = 1, 97 do end end end
function nothing() end

cases = {
  {update = function() burn(.9) end},
  {update = function(first) burn(first and 2.1 or .2) end},
  {update = function(first) burn(first and 1.5 or .7) end},
  {update = function() burn(.6) end, draw = function() burn(.6) end},
  {update = function() burn(.6) end, draw = function() flip() burn(.3) end},
  {update = function() burn(.6) end, draw = function() flip() burn(1.1) end},
  {update = flip},
  {draw = function() burn(.7) _mark_cpu(0) burn(.7) end},
}
frame, case, rates, first = 6, 0, "", true

function run_case(stage, ...)
  if cases[case] and frame > 0 and frame <= 5 then (cases[case][stage] or nothing)(...) end
end

function _update()
  run_case("update", first)
  first = false
end

function _draw()
  if frame == 0 then burn(1.3) elseif frame <= 5 then rates ..= stat(7) .. " " end
  run_case("draw")
  frame, first = frame + 1, true
  if frame == 9 then
    if cases[case] then printh(rates .. case) end
    frame, case, rates = 0, case + 1, ""
  end
end

-- expect: 15 15 30 30 30 1
-- expect: 15 15 30 15 15 2
-- expect: 15 15 30 15 15 3
-- expect: 15 15 15 15 15 4
-- expect: 15 15 15 15 15 5
-- expect: 15 15 30 30 30 6
-- expect: 15 15 30 30 30 7
-- expect: 15 15 30 15 30 8

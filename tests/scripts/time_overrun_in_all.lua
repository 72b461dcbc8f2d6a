-- Frames that end inside all(), which hands back part of its cost, for short lists and long ones.
function count_turns(length, work)
  local list, line = {}, ""
  for i = 1, length do list[i] = i end
  for frame = 1, 12 do
    local turns, start = 0, t()
    while t() == start do
      turns += 1
      work(list)
    end
    line ..= turns .. " "
  end
  printh(line .. tostr(stat(1), 1))
end

function visit(v) x = sqrt(v) * v + sqrt(v) end

flip()
for length in all {1, 3, 15, 16, 17} do
  count_turns(length, function(list) for v in all(list) do x = sqrt(v) * v + sqrt(v) end end)
  count_turns(length, function(list) foreach(list, visit) end)
end
count_turns(300, function(list) for v in all(list) do end end)

-- expect: 2292 2292 2291 2292 2292 2292 2292 2292 2292 2292 2292 2292 0x000c.003a
-- expect: 2040 2041 2040 2041 2041 2041 2041 2041 2041 2041 2041 2041 0x0018.0055
-- expect: 1059 1059 1059 1059 1059 1059 1059 1060 1059 1059 1059 1059 0x0024.007c
-- expect: 960 961 961 961 961 961 960 961 961 961 961 961 0x0030.00b1
-- expect: 251 250 251 250 251 250 251 250 251 251 250 251 0x003c.0179
-- expect: 230 230 230 230 230 230 230 230 231 230 230 230 0x0048.0128
-- expect: 235 236 235 236 236 235 236 235 236 235 236 235 0x0054.00b4
-- expect: 217 216 217 216 216 217 216 217 216 216 217 216 0x0060.010b
-- expect: 222 222 222 222 222 221 222 222 222 222 222 222 0x006c.016f
-- expect: 204 204 204 204 204 203 204 204 204 204 204 204 0x0078.0154
-- expect: 449 452 451 452 452 452 451 452 452 451 452 452 0x0084.0147

-- ticks 120 30:16 40:0
queue={1,9,2}
function _draw()
 cls()
 if btnp(4) then
  for n in all(queue) do
   if n>7 then n=7 end
   sfx(n)
  end
 end
end

-- A first frame that is late only because of _init counts as one that fits.
function burn(k) for i=1,k do for j=1,110 do end end end
n=0
function _init() burn(6000) end
function _update() n+=1 end
function _draw() burn(1100) if(n<7)printh(n)
end
-- expect: 1
-- expect: 3
-- expect: 4
-- expect: 5
-- expect: 6

-- ticks 60
local size=9
local function _update() size+=1 end
local function _draw() cls() circ(64,64,size) end

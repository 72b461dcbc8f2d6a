-- A function's last closure serves again while its upvalues are the same.
local up,t=1,{}
function twice(make) printh(make(1)==make(2)) end
twice(function() return function() end end)
twice(function() return function() return global end end)
twice(function() return function() return up end end)
twice(function(own) return function() return own end end)
for i=1,2 do
 local shared=i
 for j=1,2 do add(t,function() return shared end) end
end
printh(tostr(t[1]==t[2])..tostr(t[2]==t[3])..tostr(t[3]==t[4])..t[2]()..t[3]())
printh(all()==all())
-- So methods take no memory of their own.
objects={}
for i=1,12000 do
 local o={}
 function o:f() return objects end
 function o:g() return objects end
 function o:h() return objects end
 function o:k() return objects end
 objects[i]=o
end
printh(#objects)
-- expect: true
-- expect: true
-- expect: true
-- expect: false
-- expect: truefalsetrue12
-- expect: true
-- expect: 12000

-- Every metamethod, from operators and from builtins.
mt={}
function box(n) return setmetatable({n=n},mt) end
function val(v) return type(v)=="table" and "<"..rawget(v,"n")..">" or tostr(v) end
for e in all(split"add,sub,mul,div,idiv,mod,pow,and,or,xor,shl,shr,lshr,rotl,rotr,concat") do
 mt["__"..e]=function(l,r) return e..val(l)..val(r).." " end
end
for e in all(split"unm,not,peek,peek2,peek4") do
 mt["__"..e]=function(v) return e..val(v).." " end
end
a,b=box(1),box(2)
printh((a+b)..(a-1)..(2*a)..(a/"3")..(a\b)..(a%2)..(a^2)..(a&1)..(1|a)..(a^^b).."|")
printh((a<<1)..(a>>1)..(a>>>1)..(a<<>1)..(a>><1)..(-a)..(~a)..(@a)..(%a)..($a).."|")
printh(("x"..1 ..a.."y".."z").."|")
function mt.__eq(l,r) return l.n==r.n end
function mt.__lt(l,r) return l.n<r.n end
printh(tostr(a==box(1))..tostr(a!=b)..tostr(a=={n=1})..tostr(a<b)..tostr(a>b)..tostr(a<=a)..tostr(b<=a))
function mt.__le() return "yes" end
printh(b<=a)
list={b,box(1),b}
printh(count(list,a).." "..val(del(list,a)).." "..#list)
function mt.__len() return 2 end
function mt.__tostring(v) return "box "..tostr(v.n) end
printh(#a.." "..count(a).." "..tostr(a))
printh(b)
function mt.__call(self,x,...) return self.n+x,select("#",...) end
function tail() return a(5,6,7) end
printh(a(2).." "..select(2,tail()))
function mt.__index(t,k) return k.."?" end
function mt.__newindex(t,k,v) rawset(t,k,v*2) end
a.x=2 a.x+=1 a.x=nil a.x=4 a[1]=3
printh(a.x..a.y..a[1]..a[2])
store={} proxy=setmetatable({},{__index=setmetatable({},{__index=a}),__newindex=store})
proxy.k=1
printh(store.k..proxy.k..proxy.x)
function mt.__pairs(t) return next,{7,8},nil end
for k,v in pairs(a) do printh(k..v) end
mt.__metatable="hidden"
printh(getmetatable(a))
-- One may recur, allocate, resume a coroutine and end a frame.
deep={__add=function(l,n) if(n==0)flip() return coresume(cocreate(function() yield() end))
 for i=1,300 do junk={i..""} end
 return l+(n-1) end}
printh(setmetatable({},deep)+20)
function method(_ENV) x+=1 return x end
printh(method{x=4})
do local _ENV=setmetatable({x=1},{__index=_ENV}) x+=cos(0) printh(x) end
-- expect: add<1><2> sub<1>1 mul2<1> div<1>3 idiv<1><2> mod<1>2 pow<1>2 and<1>1 or1<1> xor<1><2> |
-- expect: shl<1>1 shr<1>1 lshr<1>1 rotl<1>1 rotr<1>1 unm<1> not<1> peek<1> peek2<1> peek4<1> |
-- expect: x1concat<1>yz |
-- expect: truetruefalsetruefalsetruefalse
-- expect: true
-- expect: 1 <1> 2
-- expect: 2 2 box 1
-- expect: box 2
-- expect: 3 2
-- expect: 8y?62?
-- expect: 1k?8
-- expect: 17
-- expect: 28
-- expect: hidden
-- expect: true
-- expect: 5
-- expect: 2

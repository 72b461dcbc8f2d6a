-- Recursion, tail calls and lists of results.
function fib(n) if(n<2)return n
 local a=fib(n-1) return a+fib(n-2) end
function even(n) if(n==0)return "even"
 return odd(n-1) end
function odd(n) if(n==0)return "odd"
 return even(n-1) end
function none() end
function three(a,b,c) return a,b,c end
function pass(...) return three(...) end
function depth(n) if(n==0)return 0,"end"
 local d,s=depth(n-1) return d+1,s end
function turn(n,f) if(n>0)return 1+f(n-1,f)
 return tail(n) end
function tail(n) return turn2(n) end
function turn2(n) return n end
printh(fib(12)..even(101)..turn(5,turn))
local a,b,c,d=three(1,2)
printh(a..b..tostr(c)..tostr(d)..select("#",none())..select("#",three())..select("#",0,pass(1)))
printh(max(fib(5))..max(none())..max(three(1,9,0))..min(3,fib(9))..#{three(1,2,3)})
a,b=depth(2000)
printh(a..b)
o={n=0}
function o:up(k) self.n+=k return self end
printh(o:up(1):up(fib(3)):up((three(4,5))).n)
-- What a call changes is no longer known to be a number.
function spoil() g="5" end
g=1 h=g+1 spoil() printh(type(g)..g+h)
-- expect: 144odd5
-- expect: 12[nil][nil]034
-- expect: 50933
-- expect: 2000end
-- expect: 7
-- expect: string7

#pragma once

#include <string>
#include <string_view>

#include "base/p8scii.h"

namespace tcart::minify::testing {

// The rule must propose `after` for `before`, and nothing for `refused`. Names do not count. In
// each, x and y stand for numbers of any size and fraction, k for a whole one from 0 to 9, and w()
// for printh().
struct RuleCase {
  std::string_view rule, before, after, refused;
};

// P8SCII, with w() written out.
inline std::string case_code(std::string_view text) {
  std::string code = from_utf8(text);
  for (size_t at = code.find("w("); at != std::string::npos; at = code.find("w(", at + 1)) {
    if (at == 0 || code[at - 1] < 'a' || code[at - 1] > 'z') code.replace(at, 1, "printh");
  }
  return code;
}

// clang-format off
inline constexpr RuleCase kRuleCases[] = {
    {"fold", "r=8 w(r*4+1)", "r=8 w(33)", "w(rnd(1)*0)"},
    {"fold-literals", "w(.1*3)", "w(.29998)", "w(x*3)"},
    {"spare-bits", "cls(18.5)", "cls(2)", "w(18.5)"},
    {"fold-seen-bits", "cls(4-k/10-.05)", "cls(3)", "cls(4-k/10)"},
    {"round-by-trial", "for i=0,3 do pset(i*.34,0) end", "for i=0,3 do pset(i*.4,0) end", "for i=0,99 do pset(i*.34,0) end"},
    {"glyph", "fillp(0x5a5a.8)", "fillp(▒)", "fillp(0x5a5a)"},
    {"formula", "w(16384)", "w(4^7)", "w(163)"},
    {"formula", "w(3.88886)", "w(7/9*5)", "w(0x1234.5679)"},
    {"truth", "a=true if(a)w(1)", "a=1 if(a)w(1)", "w(true)"},

    {"flatten-sum", "w(x-(y-3)+4)", "w(x-y+7)", "w('1'+(0-0))"},
    {"reorder-sum", "w(9+x)", "w(x+9)", "w(rnd(1)-rnd(2))"},
    {"flip-sign", "w(x+y*-3)", "w(x-y*3)", "w(x+y*-.3)"},
    {"factor", "w(x*3+y*3)", "w((x+y)*3)", "w(x*.3+y*.3)"},
    {"distribute", "w((x+1)*2)", "w(x*2+2)", "w((x+y)*.3)"},
    {"reduce-offset", "w((x+20)%8)", "w((x+4)%8)", "w((x+20)%7)"},
    {"quarter-turn", "w(cos(x+.25))", "w(sin(x))", "w(sin(x-y))"},
    {"regroup-product", "w(x*3*5)", "w(15*x)", "w(x*y*.3)"},
    {"rescale", "w(k*.25)", "w(k/4)", "w(x*.3)"},
    {"rescale", "w(x*.0625)", "w(x>>4)", "w(x/4)"},
    {"swap-divisor", "w(k/4*3)", "w(k*3/4)", "w(x/4*3)"},
    {"square", "w((x+y)*(x+y))", "w((x+y)^2)", "w(rnd(2)*rnd(2))"},
    {"commute-literal", "w(3*x)", "w(x*3)", "w(3-x)w(x*y)"},
    {"commute", "w(y*x)", "w(x*y)", "w(rnd(1)*rnd(2))"},
    {"neutral", "w(k%10)", "w(k)", "w(k%9)w('1'*1)"},
    {"unseen", "pset(x\\1,y,k)", "pset(x,y,k)", "fillp(1)pset(x,y,x%16)a=x\\1 w(a+a)"},
    {"unseen", "w(sin(t()%6/6))", "w(sin(t()/6))", "w(sin(x%6/6))w(t()%6/6)"},
    {"floor", "w(x/y\\1)", "w(x\\y)", "w(x/y\\2)"},
    {"mask", "pset(x%128,y)", "pset(x&127,y)", "w(x%128)"},
    {"or", "w((k&4)+8)", "w(k&4|8)", "w(k+8)"},

    {"one-result", "w((sin(x)))", "w(sin(x))", "w((unpack{}))"},
    {"operator", "w(flr(x))", "w(x\\1)", "w(flr(unset))"},
    {"root", "w(sqrt(x))", "w(x^.5)", "w(sqrt(unset))"},
    {"idle-call", "w(abs(k))", "w(k)", "w(abs(x))"},
    {"default-argument", "w(max(x,0))", "w(max(x))", "pset(x,y,0)pset(x,0)"},
    {"swap-arguments", "w(max(0,x))", "w(max(x))", "w(max(rnd(1),rnd(2)))"},
    {"mid", "w(min(max(x,1),9))", "w(mid(x,1,9))", "w(min(max(x,y),9))"},
    {"narrow-rnd", "cls(rnd(256))", "cls(rnd(16))", "cls(rnd(100))"},
    {"index-string", "a=k%3+1 w(sub('abc',a,a))", "a=k%3+1 w(('abc')[a])", "w(sub('abc',k,k))"},
    {"time", "w(time())", "w(t())", "w(t)t=1 w(time())"},
    {"alias", "w(sin(x)+sin(y))", "s=sin w(s(x)+s(y))", "w(sin(x))"},

    {"push-not", "w(not(x<y))", "w(x>=y)", "w(not(x<y and y<1))"},
    {"tighten", "w(k>=1)", "w(k>0)", "w(x==0)"},
    {"plain-test", "a=x<y if(a==true)w(1)", "a=x<y if(a)w(1)", "a=x<y and 1 w(a==true)"},
    {"settled-test", "w(x and y)", "w(y)", "w(x<1 and y)"},
    {"settled-test", "cls(x<y and 0 or 7)", "cls(x>=y and 7)", "w(x<y and 0 or 7)"},
    {"regroup-logic", "if(x<1 and y<2)w(1)", "if(y<2 and x<1)w(1)", "if(x<1 and rnd(1)<2)w(1)"},
    {"move-across", "w(k+3>5)", "w(k>2)", "w(x+3>5)"},

    {"dead-branch", "if k<10 then w(1) else w(2) end", "w(1)", "if(k<9)w(1)"},
    {"dead-branch", "if rnd(1)<x then end", "rnd(1)", "if x<y and rnd(1)<x then end"},
    {"swap-branches", "if x<y then w(1) else cls() end", "if x>=y then cls() else w(1) end", "if(x<y)w(1)"},
    {"nest-conditions", "if x<1 then if(y<1)w(1)\nend", "if(x<1 and y<1)w(1)", "if x<1 then w(2) if(y<1)w(1)\nend"},
    {"choose-value", "if x<y then a=1 else a=2 end w(a)", "a=x<y and 1 or 2 w(a)", "if x<y then a=false else a=nil end w(a)"},
    {"default-first", "if x<y then a=k else a=2 end w(a)", "a=2 if(x<y)a=k\nw(a)", "if x<y then x=x+1 else x=rnd(1) end w(x)"},
    {"common-statement", "if x<y then cls() w(1) else w(1) end", "if x<y then cls() else end w(1)", "if x<y then x=0 w(1) else x=0 w(2) end"},
    {"clamp", "if(x>9)x=9\nw(x)", "x=min(x,9) w(x)", "if(x>9)x=8\nw(x)"},
    {"early-return", "function f() if(x<y)return\nw(1) end f()", "function f() if(x>=y)w(1)\nend f()", "function f() if(x<y)return 1\nw(1) end w(f())"},
    {"last-return", "function f() w(1) return end f()", "function f() w(1) end f()", "function f() for i=1,2 do w(1) return end end f()"},

    {"open-block", "do w(1) end", "w(1)", "if(x<y)goto l\ndo local a=1 w(a) end ::l:: w(2)"},
    {"unreachable", "goto l w(1) ::l:: w(2)", "goto l ::l:: w(2)", "if(x<y)goto l\nw(1) ::l:: w(2)"},
    {"idle-statement", "sin(x) w(1)", "w(1)", "rnd(x) w(1)"},
    {"split-assignment", "a,b=1,x w(a+b)", "a=1 b=x w(a+b)", "x,y=y,x w(x-y)"},
    {"assign-at-once", "c=x x=y y=c w(x-y)", "x,y=y,x w(x-y)", "c=x x=y y=c w(x-c)"},
    {"merge-locals", "local a=1 local b=2 w(a+b)", "local a,b=1,2 w(a+b)", "local a=1 local b=a w(a+b)"},
    {"merge-locals", "local a=1 local b=_ENV.x w(a+b)", "local a,b=1,_ENV.x w(a+b)", "w=printh local _ENV={z=1} local a=z"},
    {"step", "x=x*(y+1) w(x)", "x*=y+1 w(x)", "x=y*x w(x)"},
    {"compound", "x=y+x+1 w(x)", "x+=y+1 w(x)", "a={1,2} a[rnd(2)\\1+1]=a[rnd(2)\\1+1]+1"},
    {"respell-compound", "x*=-1 w(x)", "x=-x w(x)", "a={1,2} a[rnd(2)\\1+1]+=1"},
    {"move-statement", "a=1 b=2 w(a+b)", "b=2 a=1 w(a+b)", "a=rnd(1) b=rnd(2) w(a+b)"},
    {"move-statement", "w(1) a=2 w(a)", "a=2 w(1) w(a)", "pset(x,k,1) cls(k)"},
    {"move-constant", "a=5 for i=1,2 do w(a) end", "for i=1,2 do a=5 w(a) end", "a=5 for i=1,k do w(a) end w(a)"},

    {"global", "local a=x w(a)", "a=x w(a)", "function f(n) local a=n if(n>0)f(n-1)\nw(a) end f(2)"},
    {"dead-store", "a=rnd(1) a=2 w(a)", "rnd(1) a=2 w(a)", "a=1 if(x<y)a=2\nw(a+k)"},
    {"unused-variable", "n=0 n+=1 w(1)", "w(1)", "n=0 n+=1 w(n)"},
    {"split-variable", "a=1 w(a) a=2 w(a)", "b=1 w(b) a=2 w(a)", "a=1 if(x<y)a=2\nw(a)"},
    {"inline", "c=x+y w(c)", "w(x+y)", "c=rnd(1) w(rnd(2)+c)"},
    {"inline", "c=t() w(c)", "w(t())", "c=t() while(t()==c)x+=1"},
    {"inline-all", "c=x+y w(c*c)", "w((x+y)*(x+y))", "c=rnd(1) w(c*c)"},
    {"reuse-variable", "a=x*(y+1) w(a)", "x*=y+1 w(x)", "a=x*(y+1) w(a+x)"},
    {"initialiser", "a=0 pset(a,1,7) a=x pset(a,2)", "pset(a,1,7) a=x pset(a,2)", "a=0 w(a) a=x"},
    {"glyph-variable", "a=1 for i=1,2 do a+=x w(a) end", "for i=1,2 do ➡️+=x w(➡️) end", "for i=1,2 do a=1 a+=x w(a) end"},
    {"plain-variable", "➡️+=x w(➡️)", "a=1 a+=x w(a)", "➡️=x w(➡️)"},
    {"share-constant", "w(128)w(128)w(128)", "a=128 w(a)w(a)w(a)", "w(128)"},
    {"share-expression", "w(x*y+3)w(x*y+3)", "a=x*y+3 w(a)w(a)", "w(x*y+3)x+=1 w(x*y+3)"},
    {"reuse-value", "a=x*y w(a+x*y)", "a=x*y w(a+a)", "a=x*y x+=1 w(a+x*y)"},
    {"forward-field", "p={} p.a=x w(p.a)", "p={} p.a=x w(x)", "p={} p.a={} add(p.a,1) w(#p.a)"},

    {"shift-variable", "for i=1,4 do w(i-1) end", "for i=0,3 do w(i) end", "for i in all{1} do w(i-1) end"},
    {"shift-variable", "a=1 a+=x w(a-1)", "a=0 a+=x w(a)", "➡️+=x w(➡️-1)"},
    {"scale-variable", "for i=0,15 do w(i*8) end", "for i=0,120,8 do w(i) end", "n=0 for i=1,9 do n+=9999 w(n*.5) end"},
    {"derive-from-loop", "for i=0,9 do w(x) x+=.01 end", "for i=0,9 do w(x+i*.01) end", "for i=0,9 do w(x) x+=.01 end w(x)"},
    {"derive-from-counter", "a=0 b=0 for i=1,3 do a+=1 b+=2 w(a-b) end", "a=0 for i=1,3 do a+=1 w(a-a*2) end", "a=0 b=0 for i=1,3 do a+=2 b+=3 w(a-b) end"},
    {"move-step", "a=0 for i=1,3 do a+=1 w(a) end", "a=1 for i=1,3 do w(a) a+=1 end", "a=0 for i=1,3 do a+=1 w(a) end w(a)"},
    {"move-step", "a=1 for i=1,3 do w(a) a+=1 end", "a=0 for i=1,3 do a+=1 w(a) end", "a=1 for i=1,3 do w(a) if(x<y)break\na+=1 end"},

    {"unused-function", "function f() f() end w(1)", "w(1)", "function f() w(1) end f()"},
    {"inline-function", "function f(a) return a*a end w(f(x))", "w(x*x)", "function f() x+=1 return x end w(x+f())"},
    {"inline-everywhere", "function f(a) return a+1 end w(f(x)*f(y))", "w((x+1)*(y+1))", "function f(a) if(a>0)f(a-1)\nend f(1) f(2)"},
    {"parameter", "function f(a) w(a) end f(x) f(x)", "function f() w(x) end f() f()", "function f(a) x=1 w(a) end f(x) f(x)"},
    {"unused-result", "function f() w(1) return x end f()", "function f() w(1) end f()", "function f() return x end w(f())"},
    {"init", "function _init() w(1) end", "function f() w(1) end f()", "function _init() w(1) end if(x<y)_init=nil"},
    {"one-callback", "function _update() w(1) end", "function f() w(1) end function _draw() f() end", "function _update() w(1) _update=nil end"},
    {"coroutine", "c=cocreate(function() local a=1 while true do a+=1 w(a) yield() end end) coresume(c)", "a=1 do a+=1 w(a) end", "c=cocreate(function() while true do w(1) yield() w(2) yield() end end) coresume(c)"},

    {"scatter-table", "p={a=1} p.a+=2 w(p.a)", "a=1 a+=2 w(a)", "p={a=1} q=p q.a+=2 w(p.a)"},
    {"lift-method", "p={f=function(s) w(1) end} p:f()", "function g(s) w(1) end p={} g(p)", "p={f=function() w(1) end} if(x<y)p.f=function() w(2) end\np.f()"},
    {"dead-field", "p={a=1,b=2} w(p.a)", "p={a=1} w(p.a)", "p={a=1,b=2} for n in pairs(p) do w(1) end"},
    {"metatable", "p=setmetatable({},{}) w(p.a)", "p={} w(p.a)", "p=setmetatable({},{__index={a=1}}) w(p.a)"},
    {"plain-index", "p={__index=1} w(p.__index)", "p={a=1} w(p.a)", "p=setmetatable({},{__index={a=1}}) w(p.a)"},
    {"fill-constructor", "p={} p.a=1 w(p.a)", "p={a=1} w(p.a)", "p={} p.a=p w(1)"},
    {"name-positions", "p={x,y} w(p[1]+p[2])", "p={a=x,b=y} w(p.a+p.b)", "function f() end p={x,y} w(p[1]+rnd(p))"},

    {"list-length", "p={1,2} w(#p)", "p={1,2} w(2)", "p={1,2} add(p,3) w(#p)"},
    {"pack-bytes", "c={49,50} w(c[k])", "c='12' w(ord(c,k))", "c={49,50} w(c[x])"},
    {"pack-strings", "c={'ab','cd'} w(c[k])", "c=split'ab,cd' w(c[k])", "c={'12','cd'} w(c[k])"},
    {"find-formula", "for i=0,3 do w(i<3 and 2 or 7) end", "for i=0,3 do w(i\\3*5+2) end", "w(x<3 and 2 or 7)"},
    {"pack-bits", "w(({0,5,13})[k%3+1])", "w(3408>>k%3*4&15)", "w(({0,5,13})[k])"},
    {"tabulate", "for i=1,3 do w(i*i+48) end", "for i=1,3 do w(ord('149',i)) end", "for i=1,3 do w(i/7) end"},
    {"rebase-list", "c={5,6} w(c[k+1])", "c={[0]=5,6} w(c[k])", "c={5,6} w(c[k+1]) w(#c)"},
    {"store-by-counter", "l={} for i=1,3 do add(l,x) end w(#l)", "l={} for i=1,3 do l[i]=x end w(#l)", "l={} for i=1,3 do add(l,x) add(l,y) end w(#l)"},
    {"unread-list", "l={} add(l,x) w(1)", "l={} w(1)", "l={} add(l,x) w(#l)"},
    {"append", "l={} l[#l+1]=x w(#l)", "l={} add(l,x) w(#l)", "l={} l[#l+2]=x w(#l)"},
    {"foreach", "foreach({x},function(v) w(v) end)", "for v in all{x} do w(v) end", "foreach({x},function(v) return w(v) end)"},
    {"all", "l={x,y} for i=1,#l do w(l[i]) end", "l={x,y} for v in all(l) do w(v) end", "l={x,y} for i=1,#l do add(l,l[i]) end"},

    {"unit-step", "for i=1,3,1 do w(i) end", "for i=1,3 do w(i) end", "for i=1,3,2 do w(i) end"},
    {"loop-limit", "for i=0,100,30 do w(i) end", "for i=0,90,30 do w(i) end", "for i=0,100,20 do w(i) end"},
    {"recount", "for i=1,100 do w(1) end", "for i=0,99 do w(1) end", "for i=1,100 do w(i) end"},
    {"count-upward", "for i=3,0,-1 do w(i) end", "for i=-3,0 do w(-i) end", "for i=3,0,-2 do w(i) end"},
    {"count-upward", "for i=-3,0 do w(i) end", "for i=3,0,-1 do w(-i) end", "for i=-3,1 do w(i) end"},
    {"flatten-loops", "for j=0,2 do for i=0,3 do w(i-j) end end", "for n=0,11 do i=n%4 j=n\\4 w(i-j) end", "for j=0,2 do for i=0,3 do w(i-j) break end end"},
    {"fuse-loops", "for i=1,3 do x+=i end for i=1,3 do w(i) end", "for i=1,3 do x+=i w(i) end", "for i=1,3 do x+=i end for i=1,3 do w(x) end"},
    {"fuse-item-loops", "l={{a=1}} for e in all(l) do e.a+=1 end for e in all(l) do w(e.a) end", "l={{a=1}} for e in all(l) do e.a+=1 w(e.a) end", "p={a=1} l={p,p} for e in all(l) do e.a+=1 end for e in all(l) do w(e.a) end"},
    {"unroll", "for i=1,2 do w(i) end", "w(1)w(2)", "for i=1,2 do w(i) break end"},
    {"roll", "w(x+1)w(x+2)w(x+3)", "for i=1,3 do w(x+i) end", "w(x+1)w(y+2)"},
    {"extract-function", "w(sin(x*100+1)*123+cos(x*200)*456)w(sin(y*100+1)*123+cos(y*200)*456)", "function f(a) return sin(a*100+1)*123+cos(a*200)*456 end w(f(x))w(f(y))", "w(x*100)w(y*100)"},

    {"pen-colour", "pset(x,y,8)pset(y,x,8)", "pset(x,y,8)pset(y,x)", "circ(x,y,x,8)pset(y,x,8)"},
    {"color-call", "color(8)pset(x,y)", "pset(x,y,8)", "color(8)if(x<y)pset(x,y)\npset(y,x)"},
    {"continue-line", "line(0,0,x,y,7)line(x,y,9,9,7)", "line(0,0,x,y,7)line(9,9,7)", "line(0,0,x,y,7)x+=1 line(x,y,9,9,7)"},
    {"chain-lines", "for i=0,9 do if(i>0)line(a,b,i*9,k*i,7)\na=i*9 b=k*i end", "for i=0,9 do if(i<=0)line()\nline(i*9,k*i,7) end", "for i=0,9 do if(i>-1)line(a,b,i*9,k*i,7)\na=i*9 b=k*i end"},
    {"chain-lines", "a=3 b=4 for i=0,9 do line(i*9,k,a,b,7) a=i*9 b=k end", "a=3 b=4 line()line(a,b) for i=0,9 do line(i*9,k,7) end", "a=3 b=4 for i=0,9 do line(i*9,k,a,b,7) line(1,2,3,4) a=i*9 b=k end"},
    {"drop-camera", "camera(-64,-9)pset(k,k,7)", "pset(k+64,k+9,7)", "pset(k,k,7)camera(-64,-9)pset(k,k,8)"},
    {"camera", "line(x+64,y+64,k+64,64,7)", "camera(-64,-64)line(x,y,k,0,7)", "line(x+64,y+64,k+64,64,7)print(k)"},
    {"idle-setting", "fillp()circfill(9,9)fillp(1)", "circfill(9,9)fillp(1)", "for i=1,2 do fillp()circfill(9,9)fillp(1) end"},
    {"idle-setting", "palt(0,false)srand(1)srand(2)w(rnd(1))", "palt(0,false)srand(2)w(rnd(1))", "palt(0,false)spr(0)srand(1)w(rnd(1))"},
    {"idle-setting", "poke(0x5f54,0x60)circ(9,9)", "circ(9,9)", "poke(0x5f54,0x60)circ(9,9)w(@0)"},
    {"trim-palette", "?'\\^!5f100873'", "?'\\^!5f1187'", "pal(0,k,1)?'\\^!5f100873'"},
    {"move-setting", "?'\\^!5f1187'\nfor i=1,9 do pset(i,i,i) end", "for i=1,9 do ?'\\^!5f1187'\npset(i,i,i) end", "flip()?'\\^!5f1187'\nfor i=1,9 do pset(i,i,i) end"},
    {"palette", "pset(k,k,ord('978',k%3+1))", "?'\\^!5f00978'\npset(k,k,k%3)", "pset(k,k,ord('978',k%3+1))pset(1,1,k)"},
    {"palette", "?'\\^!5f14978'\ncls(4)pset(k,k,k%3+4)", "?'\\^!5f10978'\ncls()pset(k,k,k%3)", "?'\\^!5f14978'\ncls(4)pset(k,k,pget(1,1)+4)"},
    {"palette", "?'\\^!5f109876'\ncls()pset(k,k,k%2)", "?'\\^!5f1098'\ncls()pset(k,k,k%2)", "?'\\^!5f0023'\n?'\\^!5f109876'\ncls()pset(k,k,k%2)pset(1,1,k)"},
    {"palette-with-flip", "::_::pset(k,k,k%2+4)?'\\^1\\^c0\\^!5f14:9'\ngoto _", "::_::pset(k,k,k%2)?'\\^1\\^c2\\^!5f10:90'\ngoto _", "::_::pset(k,k,pget(1,1))?'\\^1\\^c0\\^!5f14:9'\ngoto _"},
    {"simpler-shape", "rectfill(0,0,127,127,1)", "cls(1)", "camera(1,1)rectfill(0,0,127,127,1)"},
    {"far-edge", "rectfill(0,k,127,9,1)", "rectfill(0,k,▤,9,1)", "rectfill(x,k,127,9,1)"},
    {"print-poke", "pal({8,7,2},1)", "?'\\^!5f11872'", "pal({8,k},1)"},
    {"call-poke", "pal({8,7},1)", "poke(24337,8,7)", "pal({8,7})spr(0)"},
    {"palette-list", "p={x,y} for i=1,#p do pal(i,p[i],1) end", "p={x,y} pal(p,1)", "p={x,y} for i=1,#p do pal(i+1,p[i],1) end"},
    {"join-pokes", "poke(9,x)poke(10,y)", "poke(9,x,y)", "poke(9,x)poke(10,@9)"},
    {"join-prints", "?'ab',k,9,7\n?'c',k,15,8", "?'ab\\n\\f8c',k,9,7", "?'ab',k,9,7\n?'c',k,15,8\n?'d'"},
    {"short-notes", "?'a\\a05s4i5v5x0c3v4e#3..c4b3. b\\as9i0v0. '", "?'a\\a5c<f..b#b b\\as9.'", "?'\\as5c4<e-.g'"},
    {"print-clear", "cls(1)?'ab'", "?'\\^c1ab'", "clip(1,1,9,9)cls(1)?'ab'"},

    {"endless-loop", "::_::cls(k)flip()goto _", "while(1)cls(k)flip()", "::_::if(x<y)flip()goto _\nflip()goto _"},
    {"until-false", "repeat cls(k)flip()until false", "while(1)cls(k)flip()", "repeat flip()until t()>0"},
    {"first-clear", "cls()::_::cls(1)flip()goto _", "::_::cls(1)flip()goto _", "cls()::_::flip()cls(1)goto _"},
    {"print-flip", "::_::pset(k,k)flip()cls(1)goto _", "::_::pset(k,k)?'\\^1\\^c1'\ngoto _", "::_::print(k)flip()cls(1)goto _"},
    {"print-flip", "camera(0,-99)::_::flip()cls(1)goto _", "camera(0,-99)::_::?'\\^1\\^c1'\ngoto _", "::_::camera(0,-t())flip()cls(1)goto _"},
    {"clear-after-flip", "::_::cls()pset(k,k)flip()goto _", "::_::pset(k,k)?'\\^1\\^c'\ngoto _", "::_::cls()x+=pget(1,1)pset(x,k)flip()goto _"},
    {"early-clear", "cls(1)::_::pset(k,k)?'\\^1\\^c1'\ngoto _", "::_::pset(k,k)?'\\^1\\^c1'\ngoto _", "cls(1)::_::x+=pget(1,1)pset(x,k)?'\\^1\\^c1'\ngoto _"},
    {"rotate-flip", "::_::x+=1 pset(x,k)flip()goto _", "::_::flip()x+=1 pset(x,k)goto _", "::_::x+=t()pset(x,k)flip()goto _"},
    {"rotate-flip", "::_::flip()x+=1 pset(x,k)goto _", "::_::x+=1 pset(x,k)flip()goto _", "::_::f=flip x+=1 pset(x,k)f()goto _"},
    {"flip-loop", "function _draw() x+=t()pset(x,k) end", "while(1)flip()x+=t()pset(x,k)", "function _draw() if(btn(0))x=t()\npset(x,k) end"},
    {"callback", "_set_fps(60)::_::x+=1 pset(x,k)flip()goto _", "function _update60() x+=1 pset(x,k) end", "_set_fps(60)::_::x+=t()pset(x,k)flip()goto _"},
    {"poke-with-flip", "?'\\^!5f2c³'\n::_::pset(k,k)flip()goto _", "::_::pset(k,k)?'\\^1\\^!5f2c³'\ngoto _", "?'\\^!5f2c³'\n::_::poke(0x5f2c,k)flip()goto _"},
    {"poke-with-flip", "?'\\^!5f31ZZ'\n::_::circfill(k,k)?'\\^1\\^c'\ngoto _", "::_::circfill(k,k)?'\\^1\\^c0\\^!5f31ZZ'\ngoto _", "?'\\^!5f31ZZ'\n::_::circfill(k,k)flip()goto _"},
};
// clang-format on

}  // namespace tcart::minify::testing

# shellcheck shell=bash
# Carts that try to hang, exhaust or escape tcart. Each must end, and never by a signal.
source "$(dirname "$0")/harness.sh"

repeated() { printf "%$2s" '' | sed "s/ /$1/g"; }

# ends CODE TEXT: runs a cart whose source is TEXT.
ends() {
  printf '%s\n' "$2" >cart.lua
  exits "$1" run cart.lua --seconds 0.1
}

ends 0 'while true do end'
ends 0 'for i=1,2,0 do end'
ends 0 'function f() return f() end f()'
ends 0 'run()'
ends 0 '::_:: holdframe() goto _'
ends 0 '::_:: coresume(cocreate(function() while true do end end)) goto _'
ends 0 't={1} foreach(t, function(x) add(t, x+1) end)'

printf '%s\n' 'function f() return 1+f() end f()' >cart.lua
exits 1 run cart.lua --seconds 60
contains "$err" error
printf '%s\n' 't={} ::_:: t={t} goto _' >cart.lua
exits 1 run cart.lua --seconds 60
contains "$err" 'out of memory'
printf '%s\n' 's="a" ::_:: s..=s goto _' >doubling.lua
exits 1 run doubling.lua
contains "$err" 'out of memory'
ends 1 't={} setmetatable(t, {__index=t}) x=t.a'

# Errors are caught by the coroutine, so every builtin meets all its arguments.
ends 0 'v={32767,-32768,0x7fff.ffff,-1,0,64,0x.0001,"a",{}}
function r() return rnd(v) end
for f in all{circ,circfill,oval,ovalfill,rrect,rrectfill,rect,rectfill,line,tline,spr,sspr,map,pset,
  pget,sset,sget,mset,mget,fset,fget,pal,palt,fillp,clip,camera,cursor,peek,peek4,dget,dset,sub,ord,
  chr,split,tostr,tonum,add,deli,del,count,unpack,select,btn,btnp,sfx,music,shl,rotl,atan2,sqrt} do
  for i=1,3 do coresume(cocreate(f),r(),r(),r(),r(),r(),r(),r(),r()) end
end'

ends 1 'printh("\27]0;title\7\r\8") assert(false, "\27[2J\7\r")'
if LC_ALL=C grep -q $'[\a\b\r\e]' "$out" "$err"; then fail 'a control code reached the terminal'; fi

# A costly cart cuts a search short, and is told how to go on.
echo '::_:: pset(rnd(128),rnd(128),rnd(16)) for i=1,99 do map(0,0,0,0,0,0) end goto _' >costly.lua
exits 0 loop costly.lua --json
contains "$out" '"stopped_after"'
contains "$err" '--exhaustive'
exits 1 loop costly.lua --fix
contains "$err" 'too costly to try every change'
exits 0 diff costly.lua costly.lua
contains "$err" 'the comparison is short'

ends 0 'printh("x", "../escape") printh("x", "file") cartdata("data") dset(0,1) cstore(0,0,9,"other")'
equal "$(find .. -type f ! -name '*.lua' ! -name 'std*')" ''

echo "x=$(repeated '(' 100000)1$(repeated ')' 100000)" >brackets.lua
echo "x=$(repeated '{' 100000)" >braces.lua
repeated 'do ' 100000 >blocks.lua
echo "x=1$(repeated '+1' 100000)" >sum.lua
for cart in brackets.lua braces.lua blocks.lua sum.lua; do
  exits 1 run "$cart"
  contains "$err" error
  (($(wc -c <"$err") < 2000)) || fail "the message for $cart quotes too much"
done
exits 1 render brackets.lua -o out.gif
exits 1 render doubling.lua -o out.gif
exits 2 minify brackets.lua
contains "$err" 'minify takes up to'
exits 1 verify --update brackets.lua doubling.lua
contains "$out" 'out of memory'

source "$(dirname "$0")/harness.sh"
unset GITHUB_ACTIONS GITHUB_WORKSPACE

dot() { printf 'n=0\n::_::cls(%s)pset(n,64,8)\n%s\nn+=1flip()goto _\n' "$1" "${2-}"; }

exits 1 verify
contains "$err" "no carts"
exits 2 verify nowhere

mkdir -p cartridges/jam
dot 1 >cartridges/a.lua
dot 2 >cartridges/a.p8
dot 3 >cartridges/jam/a.lua
echo 'not a cart of the archive' >stray.lua
exits 1 verify
contains "$out" "golden/cartridges/a.lua.golden is missing"
exits 0 verify --update
contains "$out" "3 carts: 3 recorded"
exits 0 verify
equal "$(cat "$out")" "3 carts: 3 passed"
(cd cartridges/jam && exits 0 verify a.lua --golden ../../golden)
(cd cartridges/jam && exits 0 verify --update)
contains "$out" "1 cart: 1 passed"
mkdir ../elsewhere
(cd ../elsewhere && exits 0 verify ../work/cartridges)

exits 0 verify --update --golden again -j 1 --engine lua
diff -r golden again || fail "golden files depend on threads or engine"

# Shards cover the archive between them.
for shard in 1/3 2/3 3/3; do "$TCART" verify -v --shard $shard; done >shards
equal "$(grep -c '^ok' shards)" 3

dot 2 'if(n==9)pset(5,6,7)' >cartridges/a.p8
name='<b>&.lua' escaped='&lt;b&gt;&amp;.lua'
! on_windows || name='b&.lua' escaped='b&amp;.lua' # Its names cannot hold < or >.
printf '::error::f("<script>##[error]")' >"cartridges/$name"
exits 1 verify --report report --junit junit.xml --github
contains "$out" "FAIL cartridges/a.p8"
contains "$out" "frame 9 (0.30 s)"
contains "$out" "1 pixel differs, at (5, 6)"
contains "$out" "4 carts: 2 failed, 2 passed"
contains "$out" "::error file=cartridges/$name,line=1,"
equal "$(grep -c '^ *::' "$out")" 2
equal "$(grep -v '^::' "$out" | grep -c '##\[')" 0
contains junit.xml 'tests="4" failures="2"'
lacks junit.xml "<script>"
contains report/index.html "$escaped"
lacks report/index.html '"<script>'
equal "$(ls report/frames | wc -l | tr -d ' ')" 1
exits 1 verify --json
contains "$out" '"first":{"x":5,"y":6,"expected":2,"actual":7}'
contains "$out" '"ok":false'
contains report/index.html '<tr class="added"><td>3</td><td>+</td><td><mark>if(n==9)pset(5,6,7)</mark>'

rm -r cartridges/jam cartridges/a.p8 "cartridges/$name"
exits 0 verify --update --report report
contains "$out" "no cart for golden/cartridges/jam/a.lua.golden"
[[ ! -e report/frames ]] || fail "the last report's pictures are still there"
exits 0 verify --prune
equal "$(ls golden/cartridges)" a.lua.golden

# Neither a link nor an #include leads out of the archive.
echo 'secret words' >secret.lua
if on_windows; then
  echo '#include ..\secret.lua' >cartridges/backslash.p8
else
  ln -s ../secret.lua cartridges/link.lua
fi
echo '#include ../secret.lua' >cartridges/include.p8
exits 1 verify
contains "$out" "3 carts: 2 failed, 1 passed"
lacks "$out" "secret words"

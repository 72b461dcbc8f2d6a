# Slips with verify's options lose no file, and leave no false report.
source "$(dirname "$0")/harness.sh"
unset GITHUB_ACTIONS GITHUB_WORKSPACE

echo 'seconds = 1' >tcart.toml
echo 'cls(4)' >loose.lua
exits 0 verify --update
mkdir -p cartridges/jam
echo 'cls(1)' >cartridges/a.lua
echo '#include colour.txt' >cartridges/b.lua
echo 'cls(2)' >cartridges/colour.txt
echo 'cls(3)' >cartridges/jam/c.lua
exits 1 verify --update
contains "$out" "only cartridges/ is searched"
mv loose.lua cartridges
exits 1 verify --prune
contains "$out" "has moved from loose.lua"
exits 0 verify --update
contains "$out" "updated cartridges/loose.lua (moved from loose.lua)"

cp -r . ../before
exits 2 verify --junit cartridges/*.lua
contains "$err" "refusing to replace 'cartridges/a.lua'"
for input in cartridges/a.lua cartridges/colour.txt tcart.toml golden/cartridges/a.lua.golden; do
  exits 2 verify --force --junit $input
  contains "$err" "refusing to write over the input"
done
exits 1 verify --prune --golden golden/cartridges
exits 1 verify --prune --golden .
diff -r . ../before || fail "a slip changed the archive"

mkdir backup
cp -r golden backup
echo 'cls(5)' >other.lua
rm -r cartridges
exits 2 verify --prune --golden backup/golden
contains "$err" "none has a cart"
diff -r golden backup/golden || fail "the copy was pruned"
rm -r backup other.lua
cp -r ../before/cartridges .

echo '<!doctype html>mine' >index.html
exits 2 verify --report .
contains index.html mine

for _ in 1 2; do exits 0 verify --report out --junit out/junit.xml; done
echo 'secnds = 1' >tcart.toml
exits 2 verify --report out --junit out/junit.xml
contains out/junit.xml 'failures="1"'
contains out/index.html "unknown key"
lacks out/index.html "4 passed"

# One length, whoever counts it.
echo 'seconds = 1' >tcart.toml
echo 'A=1cls(A)' >capitals.lua
exits 0 count capitals.lua --json
length=$(tr -d ' \n' <"$out" | sed 's/.*"x":{"length":\([0-9]*\).*/\1/')
exits 0 verify capitals.lua --update --json
contains "$out" "\"written\":$length}"

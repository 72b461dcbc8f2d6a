source "$(dirname "$0")/harness.sh"

mkdir carts
exits 1 gallery carts -o site
contains "$err" "no carts"

name='<i>' escaped='&lt;i&gt;'
! on_windows || name='i&i' escaped='i&amp;i' # Its names cannot hold < or >.
echo '::_::cls()circ(64,64,30+sin(t())*9,8)flip()goto _--</pre><script>' >"carts/$name.lua"
printf -- '-- sea\n-- by ann\n-- a remark that makes this too long, until it is minified\n%s' \
  '#include part.lua' >carts/long.lua
echo 'cls(1)' >carts/part.lua
echo 'x=' >carts/skipped.lua
printf 'limit = 70\n[carts."skipped.lua"]\nskip = true\n' >carts/tcart.toml
exits 0 gallery carts -o site --title 'Ours & theirs'
contains site/index.html "<h1>Ours &amp; theirs</h1>"
contains site/index.html "<h2>$escaped.lua</h2>"
contains site/index.html "1 s exact loop"
contains site/index.html "Before minifying"
exits 0 minify carts/long.lua --limit 70 -o short.txt
contains site/index.html "and $(wc -c <short.txt | tr -d ' ') once minified"
contains site/index.html "$(cat short.txt)</pre>"
contains site/index.html 'href="https://www.pico-8-edu.com/?c='
contains site/index.html "<h2>sea</h2>"
contains site/index.html "by ann · long.lua"
lacks site/index.html part.lua
lacks site/index.html "</pre><script>"
lacks site/index.html skipped.lua
equal "$(cat site/loops/* | grep -ao GIF89a | wc -l | tr -d ' ')" 2

rm carts/part.lua
echo 'f()' >carts/long.lua
exits 1 gallery carts -o site
contains "$out" "FAIL carts/long.lua"
contains site/index.html "This cart does not run."
equal "$(ls site/loops | wc -l | tr -d ' ')" 1

# A person's files stay, even if they are named as the gallery's are.
echo mine >site/loops/0123456789abcdef.gif
exits 1 gallery carts -o site
contains site/loops/0123456789abcdef.gif mine
mkdir blog
echo '<!doctype html>mine' >blog/index.html
exits 2 gallery carts -o blog
equal "$(ls -A blog)" index.html
contains blog/index.html mine
exits 1 gallery carts -o blog --force
lacks blog/index.html mine

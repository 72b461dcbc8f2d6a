source "$(dirname "$0")/harness.sh"

[[ -z ${TCART_SYSTEM-} ]] || exit 0 # A release comes with no build to install.

# Naming the component keeps the manifest of a real installation from being replaced.
DESTDIR='' cmake --install "$(dirname "$TCART")" --component Unspecified --prefix "$PWD/prefix" \
  >"$out" 2>"$err" || fail "no install"
for file in man/man1/tcart.1 bash-completion/completions/tcart zsh/site-functions/_tcart \
  fish/vendor_completions.d/tcart.fish doc/tcart/verify.md; do
  contains "prefix/share/$file" verify
done

echo 'cls(1)' >a.lua
TCART=prefix/bin/tcart exits 0 verify --update

# shellcheck shell=bash
# The GitHub Action's script, against a folder of archives.
source "$(dirname "$0")/harness.sh"
! on_windows || exit 0

mkdir -p "$scratch"/{temp,dist,tcart-linux-x86_64} "my carts"
cp "$TCART" "$scratch/tcart-linux-x86_64/tcart"
tar -C "$scratch" -cf - tcart-linux-x86_64 | gzip -1 >"$scratch/dist/tcart-linux-x86_64.tar.gz"
(cd "$scratch/dist" && { sha256sum tcart-* || shasum -a 256 tcart-*; } >SHA256SUMS)
export RUNNER_OS=Linux RUNNER_ARCH=X64 RUNNER_TEMP=$scratch/temp GITHUB_PATH=$scratch/path \
  GITHUB_OUTPUT=$scratch/output TCART_FROM=$scratch/dist TCART_ARGUMENTS="'my carts' --limit 99"
action() { TCART=$root/scripts/action exits "$1"; }

echo 'cls(1)circ(64,64,9,7)' >"my carts/a.lua"
exits 0 verify --update "my carts"
action 0
TCART_ARGUMENTS='' action 0

echo 'cls(2)circ(64,64,9,7)' >"my carts/a.lua"
action 1
contains "$out" "::error file=my carts/a.lua"
contains "$(sed -n '$s/^report=//p' "$GITHUB_OUTPUT")/index.html" a.lua

RUNNER_ARCH=ARM64 action 2
contains "$out" "Cannot fetch tcart-linux-arm64.tar.gz"
echo >>"$scratch/dist/tcart-linux-x86_64.tar.gz"
action 2
contains "$out" "does not match its checksum"

# Sourced by each command-line test, which then runs in an empty folder of its own.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/work"
cd "$scratch/work"
out=$scratch/stdout
err=$scratch/stderr

fail() {
  echo "${BASH_SOURCE[-1]}:${BASH_LINENO[-2]}: $*" >&2
  tail -n 20 "$out" "$err" >&2
  exit 1
}

# exits CODE ARGS...: runs tcart, leaving its output in $out and $err.
exits() {
  local want=$1 got=0
  shift
  "$TCART" "$@" >"$out" 2>"$err" || got=$?
  [[ $got == "$want" ]] || fail "tcart $*: exit code $got, expected $want"
}

contains() {
  # On Windows, a message may have either kind of slash in a path.
  grep -qF -- "$2" "$1" || { on_windows && grep -qF -- "${2//\\//}" <(tr '\\' / <"$1"); } ||
    fail "expected '$2' in $(basename "$1")"
}
lacks() { ! grep -qF -- "$2" "$1" || fail "did not expect '$2' in $(basename "$1")"; }
equal() { [[ $1 == "$2" ]] || fail "got '$1', expected '$2'"; }

# scripts/test-release sets these. Windows has no /dev, links or scripts as programs, and Wine
# cannot start this system's ffmpeg.
on_windows() { [[ ${TCART_SYSTEM-} == windows-* ]]; }
has_ffmpeg() { [[ ${TCART_EMULATOR-} != wine ]] && command -v ffmpeg >/dev/null; }

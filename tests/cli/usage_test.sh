source "$(dirname "$0")/harness.sh"

exits 0 --version
contains "$out" "tcart 0."
exits 2
contains "$out" "Main commands:"

commands=$("$TCART" --help | sed -n '/^Main commands:/,/^Options:/s/^  \([a-z][a-z]*\) .*/\1/p')
[[ $commands == minify?render?verify?*manual ]] || fail "the commands are listed as $commands"
"$TCART" manual >manual
for shell in bash zsh fish; do "$TCART" completions $shell >$shell; done
for command in $commands; do
  exits 0 "$command" --help
  sed -n '/^Examples:/,$p' "$out" >examples
  contains examples "tcart $command"
  contains manual "tcart $command"
  for shell in bash zsh fish; do contains $shell "$command"; done
done

usage_error() {
  local message=$1
  shift
  exits 2 "$@"
  contains "$err" "$message"
}
usage_error "did you mean 'verify'?" verfiy
usage_error "did you mean '--update'?" verify --updat
usage_error "did you mean 'bluesky'?" verify --target blusky
usage_error "takes a number from 0.01 to 600, not 'nan'" verify --seconds nan
usage_error "takes a whole number" verify --limit 1.5
usage_error "--golden needs a value" verify --golden
usage_error "missing --output" gallery .
usage_error "unexpected argument 'b'" gallery a b -o site
usage_error "cannot read '--odd'" verify -- --odd
usage_error '\x1b[2J' $'\e[2J'

completions() {
  COMP_WORDS=(tcart "$@")
  COMP_CWORD=$#
  _tcart || true
  echo "${COMPREPLY[*]-}"
}
source ./bash
equal "$(completions ver)" verify
equal "$(completions verify --upd)" --update
equal "$(completions verify --target b)" "bluesky bytes"
equal "$(completions completions z)" zsh

if [[ -c /dev/full ]]; then
  out=/dev/full exits 2 --version
  contains "$err" "cannot write to standard output"
fi

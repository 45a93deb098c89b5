# Runs the example in $1. It finds only the programs defined here, and these reach the test's server alone.
set -euo pipefail

DOCS_CURL=$(command -v curl)
mkdir -p "$HOME/bin"
for program in cat cut grep head; do ln -sf "$(command -v $program)" "$HOME/bin"; done
ln -sf "$DOCS_NODE" "$HOME/bin/node"
PATH=$HOME/bin

# The file outlives a subshell or an `||`, which would hide the exit code.
fault() {
  echo "$1" >>"$HOME/faults"
  echo "$1" >&2
  return 1
}

cannot_run() {
  fault "\`$*\` cannot run here. Put <!-- not run: REASON --> above its block."
}

run_cairn() {
  case $1 in
    serve | deploy | doctor) cannot_run cairn "$@" ;;
    *) node "$DOCS_MAIN" "$@" || fault "cairn $* ended with $?." ;;
  esac
}

cairn() {
  run_cairn "$@"
}

npm() {
  if [[ "$*" == "run -s cairn -- "* ]]; then run_cairn "${@:5}"; else cannot_run npm "$@"; fi
}

curl() {
  local argument body
  for argument; do
    if [[ $argument =~ ^[a-z]+:// && $argument != "$CAIRN_URL"/* ]]; then
      fault "An example may reach only \$CAIRN_URL, not $argument." || return
    fi
  done
  body=$("$DOCS_CURL" -q -sS --connect-to "::${CAIRN_URL#http://}" "$@") || fault "curl $* failed." || return
  # An error's envelope, or a run that failed.
  if [[ $body == *'"error":{"code"'* ]]; then fault "curl was answered $body" || return; fi
  echo "$body"
}

source "$1"
[[ ! -e $HOME/faults ]]

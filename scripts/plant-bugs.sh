#!/usr/bin/env bash
# Plants each bug of tests/bugs in a copy of the last commit. It must compile, and then the layer that its name starts
# with must fail.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh
use_lean

# Of its own, or a later build in the checkout could take a crate with a bug in it for up to date.
export CARGO_TARGET_DIR="$PWD/target/bugs"
copy="$(mktemp -d)"
trap 'rm -rf "$copy"' EXIT
git archive HEAD | tar -x -m -C "$copy"
[ ! -d .cargo ] || cp -R .cargo "$copy"
cd "$copy"

compiles() {
  case "$1" in
  proofs) (cd model && lake build Model.World) ;;
  *) cargo test --locked --test ledger --no-run ;;
  esac
}

passes() {
  case "$1" in
  proofs) (cd model && lake build Theorems) ;;
  traces) cargo test --locked --test ledger model:: ;;
  search) cargo test --locked --test ledger search::single ;;
  linked) cargo test --locked --test ledger search::linked ;;
  esac
}

for layer in ${*:-proofs traces search linked}; do
  passes "$layer" >log 2>&1 || fail "the layer $layer fails with no bug in it: $(tail -n 20 log)"
  for bug in tests/bugs/"$layer"-*.patch; do
    name="$(basename "$bug" .patch)"
    git apply "$bug"
    compiles "$layer" >log 2>&1 || fail "$name does not compile: $(tail -n 20 log)"
    passes "$layer" >log 2>&1 && fail "$name was not caught"
    echo "$name: caught. $(grep -m 1 -A 1 -E '^error: .*lean|panicked at' log | tr '\n' ' ' | cut -c 1-240)"
    git apply --reverse "$bug"
  done
done

#!/usr/bin/env bash
# Checks the proofs in model/, and then the runtime against the model, on DAUCUS_SEEDS fresh traces. DAUCUS_REWRITE=1
# first writes the committed traces again.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh
use_lean

STEPS=600
(cd model && lake build)

traces="$(mktemp -d)"
trap 'rm -rf "$traces"' EXIT
trace() { model/.lake/build/bin/traces "$1" "$STEPS" >"$traces/$1.jsonl"; }

for committed in runtime/tests/ledger/model/traces/*.jsonl; do
  seed="$(basename "$committed" .jsonl)"
  trace "$seed"
  [ -z "${DAUCUS_REWRITE:-}" ] || cp "$traces/$seed.jsonl" "$committed"
  cmp "$traces/$seed.jsonl" "$committed" || fail "$committed is no longer what the model gives; DAUCUS_REWRITE=1 rewrites it"
done
for seed in $(seq 1001 $((1000 + ${DAUCUS_SEEDS:-4}))); do
  trace "$seed"
done
DAUCUS_TRACES="$traces" cargo test --locked --test ledger -- --nocapture model::

#!/usr/bin/env bash
# Prints one line for each benchmark. Nothing else should be running on the machine.
set -euo pipefail
cd "$(dirname "$0")/.."

daucus() {
  printf '%-58s' "daucus bench $*"
  "${CARGO_TARGET_DIR:-target}/release/daucus" bench "$@" --json
}

for count in 10000 100000; do
  printf '%-58s' "anvil, $count batches"
  (cd testnet/baseline && npm run --silent bench -- --count "$count")
  daucus issue --validators 1 --count "$count"
  daucus issue --validators 4 --count "$count"
done
for workload in transfer swap link latency purchase sync; do
  daucus "$workload"
done
daucus latency --delay-ms 40 --mbit 20 --count 48
for workload in imports dead-validator power-cut; do
  daucus "$workload"
done
daucus join --validators 1
daucus audit --validators 1
daucus sold-out --validators 1
daucus rude-clients --validators 1
daucus explorer --validators 1 --count 100000
daucus gateway --validators 1

#!/usr/bin/env bash
# A program that only talks to nodes must be able to build daucus-rpc without the server, RocksDB or libp2p.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

crates="$(cargo tree --locked -p daucus-rpc --edges normal,build --prefix none)"
if grep -E '^(librocksdb-sys|libp2p|maud)' <<<"$crates"; then
  fail "daucus-rpc has come to depend on the crates above"
fi
cargo check --locked -p daucus-rpc

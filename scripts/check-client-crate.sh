#!/usr/bin/env bash
# A program that only talks to nodes must be able to build the client crates without the server, RocksDB or libp2p.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

crates="$(cargo tree --locked -p daucus-client --edges normal,build --prefix none)"
if grep -E '^(librocksdb-sys|libp2p|maud|clap|daucus-node)' <<<"$crates"; then
  fail "daucus-client, or a crate below it, has come to depend on the crates above"
fi
cargo check --locked -p daucus-client

#!/usr/bin/env bash
# `make test` must compile nothing that `make demo` has compiled. It would if a test's dependency added a feature.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

crates() {
  cargo tree --locked --workspace --edges "$1" --prefix none --format '{p} [{f}]' | sed 's/ (\*)$//' | sort -u
}
if comm -23 <(crates normal,build) <(crates normal,build,dev) | grep .; then
  fail "a dev-dependency adds features to the crates above; turn those features on for the binary too"
fi

#!/usr/bin/env bash
# Holds the public Rust items to tests/golden/public-items.txt. With DAUCUS_REWRITE=1 it adds the new ones.
set -euo pipefail
cd "$(dirname "$0")/.."

docs="${CARGO_TARGET_DIR:-$PWD/target}/doc"
rm -rf "$docs"
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --lib
DAUCUS_DOCS="$docs" cargo test --locked --test public_items -- --ignored

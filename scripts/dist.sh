#!/usr/bin/env bash
# Builds the release archive. It compiles RocksDB into the binary, which takes about 20 minutes on two cores.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh
project="$PWD"
out="$project/target/dist"
build="${DAUCUS_DIST_BUILD:-$out/build}"

# Cargo finds .cargo/config.toml from where it is run, so from outside the checkout it misses the prebuilt RocksDB.
stage="$(mktemp -d)"
trap 'rm -rf "$stage"' EXIT
cd "$stage"
env -u ROCKSDB_LIB_DIR cargo build --release --locked -p daucus --manifest-path "$project/Cargo.toml" --target-dir "$build"
binary="$build/release/daucus"
if command -v ldd >/dev/null && ldd "$binary" | grep librocksdb; then
  fail "the binary still loads RocksDB; is ROCKSDB_LIB_DIR set in a cargo config of your own?"
fi

name="$("$binary" --version | tr ' ' -)-$(rustc -vV | sed -n 's/^host: //p')"
mkdir -p "$name" "$out"
cp -R "$binary" "$project"/{README.md,LICENSE,NOTICE,docs,deploy,examples} "$name"
strip "$name/daucus"
tar -czf "$out/$name.tar.gz" "$name"
echo "$out/$name.tar.gz"

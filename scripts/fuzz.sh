#!/usr/bin/env bash
# Fuzzes the named targets, or all of them, for DAUCUS_SECONDS each, one on each core. Corpora, logs and any input that
# fails are kept in target/fuzz, and a later run goes on from them.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

export PATH="$PATH:$CACHE/bin"
command -v cargo-fuzz >/dev/null || cargo install --debug --locked --root "$CACHE" cargo-fuzz

# There is no unsafe code for a sanitizer to watch, and without one a stable Rust will do.
out="$PWD/target/fuzz"
host="$(rustc -vV | sed -n 's/^host: //p')"
CARGO_PROFILE_RELEASE_OPT_LEVEL=1 cargo fuzz build --sanitizer none --codegen-units 16 --features libfuzzer \
  --target "$host" --target-dir "$out/build" parsers
# cargo-fuzz sets its own flags, so the binary does not know where a prebuilt RocksDB is.
LD_LIBRARY_PATH="$(printf '%s:' "$CACHE"/rocksdb-*/lib)${LD_LIBRARY_PATH:-}"
# Some targets write each input to a file, which is many times faster in memory.
TMPDIR="$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d)"
trap 'rm -rf "$TMPDIR"' EXIT
export LD_LIBRARY_PATH TMPDIR out host

fuzz() {
  local home="$out/$1" verdict=passed
  mkdir -p "$home/corpus"
  DAUCUS_FUZZ="$1" DAUCUS_CORPUS="$home/corpus" "$out/build/$host/release/parsers" "$home/corpus" \
    -max_total_time="${DAUCUS_SECONDS:-60}" -timeout=20 -rss_limit_mb=4096 -malloc_limit_mb=512 -print_final_stats=1 \
    -artifact_prefix="$home/" >"$home/log" 2>&1 || verdict="FAILED; see $home/log"
  echo "$1: $(sed -n 's/^stat::number_of_executed_units: *//p' "$home/log") inputs, $verdict"
  [ "$verdict" = passed ]
}
export -f fuzz

targets="${*:-$(sed -n 's/^    ("\([a-z-]*\)", .*/\1/p' fuzz/src/lib.rs)}"
echo "$targets" | xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'fuzz "$0"'

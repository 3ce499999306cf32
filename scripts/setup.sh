#!/usr/bin/env bash
# Installs what a build needs and this machine lacks. Safe to run again: it does nothing the second time.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

# The version that the rocksdb crate bundles; the two must move together.
ROCKSDB_VERSION=11.8.1

need_cargo() {
  command -v cargo >/dev/null || fail "cargo was not found. Install Rust 1.95 or later with rustup, then run this again."
}

need_compiler() {
  command -v c++ >/dev/null && return
  say "installing a C++ compiler"
  install_package g++ gcc-c++ || fail "install a C++ compiler, then run this again."
}

has_libclang() {
  [ -n "${LIBCLANG_PATH:-}" ] && return
  [ "$(uname)" = Darwin ] && xcode-select -p >/dev/null 2>&1 && return
  local pattern
  for pattern in '/usr/lib/llvm-*/lib/libclang.so' '/usr/lib*/libclang.so' '/usr/local/lib*/libclang.so'; do
    compgen -G "$pattern" >/dev/null && return
  done
  return 1
}

need_libclang() {
  has_libclang && return
  say "installing libclang, which generates the RocksDB bindings"
  install_package libclang-dev clang-devel || fail "install libclang (Debian: libclang-dev), then run this again."
}

# Compiling RocksDB takes about 18 minutes a profile on two cores; conda-forge's build installs in seconds.
prefer_prebuilt_rocksdb() {
  local prefix="$CACHE/rocksdb-$ROCKSDB_VERSION" config=.cargo/config.toml
  local marker="# Written by scripts/setup.sh. Delete this file to compile RocksDB from source."
  if [ -f "$config" ] && [ "$(head -n 1 "$config")" != "$marker" ]; then
    return # The user's own settings stand.
  fi
  if ! conda_install "$prefix" "rocksdb=$ROCKSDB_VERSION"; then
    say "no prebuilt RocksDB, so cargo will compile it: allow 20 minutes the first time"
    rm -f "$config"
    return
  fi
  local wanted="$marker
[env]
ROCKSDB_LIB_DIR = \"$prefix/lib\"

[build]
rustflags = [\"-C\", \"link-arg=-Wl,-rpath,$prefix/lib\"]"
  [ -f "$config" ] && [ "$(cat "$config")" = "$wanted" ] && return
  say "pointing cargo at the prebuilt RocksDB, in $config"
  mkdir -p .cargo
  printf '%s\n' "$wanted" >"$config"
}

need_cargo
need_compiler
need_libclang
prefer_prebuilt_rocksdb

#!/usr/bin/env bash
# Builds an earlier release from its commit, once, and prints where its binary is. Tests run it beside this one.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

commit="${1:?name the commit of a release}"
home="$CACHE/releases/$commit"
if [ ! -x "$home/daucus" ]; then
  say "building release $commit"
  rm -rf "$home"
  mkdir -p "$home/source"
  git archive "$commit" | tar -x -m -C "$home/source"
  # With our profiles, and run from this folder, it shares our compiled dependencies.
  sed -n '/^\[profile/,$p' Cargo.toml >"$home/source/profiles.toml"
  sed -i.old '/^\[profile/,/^$/d' "$home/source/Cargo.toml"
  target="${CARGO_TARGET_DIR:-$PWD/target}"
  cargo build --locked --quiet --manifest-path "$home/source/Cargo.toml" --target-dir "$target" \
    --config "$home/source/profiles.toml"
  mv "$target/debug/daucus" "$home/daucus"
  rm -rf "$home/source"
fi
echo "$home/daucus"

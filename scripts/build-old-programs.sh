#!/usr/bin/env bash
# Builds an earlier release's own programs, unchanged, on today's crates: its whole command line, and its example. It
# prints the folder that has them, and that release's TypeScript program.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

commit="${1:?name the commit of a release}"
target="${CARGO_TARGET_DIR:-$PWD/target}"
home="$CACHE/old-programs/$commit"
rm -rf "$home"
mkdir -p "$home/source"
git archive "$commit" Cargo.toml cli examples rpc/examples | tar -x -m -C "$home/source"
git show "$commit:rpc/typescript/test/live.test.ts" >"$home/live.test.ts"
mv "$home/source/rpc/examples/"*.rs "$home/source/examples/"

# With our versions and profiles, and run from this folder, it shares our compiled dependencies.
cp Cargo.lock "$home/source/"
sed -i.old -e '/members = /d' -e '/^\[profile/,/^$/d' -e "s|{ path = \"|&$PWD/|" "$home/source/Cargo.toml"
sed -n '/^\[profile/,$p' Cargo.toml >>"$home/source/Cargo.toml"
cargo build --quiet --manifest-path "$home/source/Cargo.toml" --target-dir "$target" --bins --examples
mv "$target/debug/daucus" "$target/debug/examples/buy_and_prove" "$home/"
echo "$home"

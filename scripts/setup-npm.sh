#!/usr/bin/env bash
# Installs the locked packages of the npm project in the folder given, unless they are there already.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

command -v npm >/dev/null || install_package npm npm || fail "install Node.js 20 or later, with npm, then run this again."
cd "$1"
[ node_modules/.package-lock.json -nt package-lock.json ] && exit
say "installing the packages of $1"
npm ci --no-audit --no-fund --loglevel=error >&2

#!/usr/bin/env bash
# Installs the outside programs that some tests drive. A test whose program is missing says that it was skipped, and
# fails if CI=true.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

command -v ipfs >/dev/null || conda_install "$CACHE/kubo" kubo || say "kubo could not be installed, so the IPFS test will be skipped"
if ! command -v softhsm2-util >/dev/null; then
  say "installing SoftHSM, to test keys in a hardware module"
  install_package softhsm2 softhsm || say "SoftHSM could not be installed, so the HSM test will be skipped"
fi

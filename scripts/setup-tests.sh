#!/usr/bin/env bash
# Installs the outside programs that some tests drive. A test whose program is missing says that it was skipped, and
# fails if CI=true.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

# want PROGRAM DEBIAN_PACKAGE FEDORA_PACKAGE WHAT_IT_TESTS
want() {
  command -v "$1" >/dev/null && return
  say "installing $2, to test $4"
  install_package "$2" "$3" || say "$2 could not be installed, so the test of $4 will be skipped"
}

command -v ipfs >/dev/null || conda_install "$CACHE/kubo" kubo || say "kubo could not be installed, so the IPFS test will be skipped"
want softhsm2-util softhsm2 softhsm "keys in a hardware module"
want chromium chromium chromium "the explorer"
want chromedriver chromium-driver chromedriver "the explorer"
want pdftotext poppler-utils poppler-utils "retirement certificates"
# Debian's package would otherwise start a Prometheus server.
command -v promtool >/dev/null || unpack_program promtool prometheus || say "promtool could not be installed, so the test of the alerts will be skipped"
want npm npm npm "the TypeScript client"
scripts/setup-npm.sh rpc/typescript || say "its packages could not be installed, so the TypeScript client's test will be skipped"
scripts/setup-npm.sh gateway/web || say "its packages could not be installed, so the test of the gateway's pages will be skipped"
command -v schemathesis >/dev/null || python_program schemathesis 'schemathesis>=4,<5' ||
  say "schemathesis could not be installed, so the integrators' API will not be held to its OpenAPI document"

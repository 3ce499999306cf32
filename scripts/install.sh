# shellcheck shell=bash
# Ways to install a program, for the set-up scripts to source.

CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/daucus"

say() { echo "setup: $*" >&2; }
fail() {
  say "$*"
  exit 1
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# install_package DEBIAN_NAME FEDORA_NAME
install_package() {
  if command -v apt-get >/dev/null; then
    as_root apt-get update -qq &&
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$1" >/dev/null
  elif command -v dnf >/dev/null; then
    as_root dnf install -y -q "$2"
  else
    return 1
  fi
}

# conda_install PREFIX SPEC: puts one conda-forge package in a folder of its own, once.
conda_install() {
  [ -f "$1/.installed" ] && return
  local tool
  for tool in micromamba mamba conda; do
    command -v "$tool" >/dev/null || continue
    say "installing $2 from conda-forge into $1"
    rm -rf "$1"
    "$tool" create -y -q -p "$1" --override-channels -c conda-forge "$2" >/dev/null && touch "$1/.installed" && return
  done
  return 1
}

# python_program PROGRAM REQUIREMENT: puts a Python program in an environment of its own, and links it into $CACHE/bin.
python_program() {
  [ -x "$CACHE/bin/$1" ] && return
  say "installing $1 into $CACHE/$1"
  python3 -m venv "$CACHE/$1" 2>/dev/null || { install_package python3-venv python3 && python3 -m venv "$CACHE/$1"; } || return
  "$CACHE/$1/bin/pip" install --quiet --disable-pip-version-check "$2" >&2 || return
  mkdir -p "$CACHE/bin" && ln -sf "$CACHE/$1/bin/$1" "$CACHE/bin/$1"
}

# unpack_program PROGRAM DEBIAN_PACKAGE: takes one program out of a package, into $CACHE/bin, and installs nothing else.
unpack_program() {
  [ -x "$CACHE/bin/$1" ] && return
  command -v apt-get >/dev/null || return 1
  say "unpacking $1 from $2"
  local work="$CACHE/unpacking"
  rm -rf "$work" && mkdir -p "$work" "$CACHE/bin" && as_root apt-get update -qq &&
    (cd "$work" && apt-get download -qq "$2" 2>/dev/null && dpkg-deb -x ./*.deb .) &&
    mv "$work/usr/bin/$1" "$CACHE/bin/" && rm -rf "$work"
}

# use_lean: makes `lake`, when run in model/, that of the Lean which the model names. Where there is elan, it sees to that.
use_lean() {
  command -v elan >/dev/null && return
  local version
  version="$(sed 's/.*:v//' model/lean-toolchain)"
  conda_install "$CACHE/lean-$version" "lean4=$version" ||
    fail "Lean $version could not be installed. Install micromamba, mamba, conda or elan, then run this again."
  lake() { PATH="$CACHE/lean-$(sed 's/.*:v//' lean-toolchain)/bin:$PATH" command lake "$@"; }
}

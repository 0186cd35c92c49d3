#!/bin/bash
# Installs from conda-forge, into .cache/, the programs that Debian lacks or has only in an old release.
set -eu
cache=$(cd "$(dirname "$0")/../.." && pwd)/.cache

install() {
  local folder=$cache/$1
  shift
  [ -d "$folder/bin" ] ||
    MAMBA_ROOT_PREFIX=$cache/mamba micromamba create --yes --quiet --prefix "$folder" \
      --override-channels -c conda-forge "$@"
}

install node 'nodejs>=24.15,<25'
# The oldest Node that a host may have.
install host-node 'nodejs=20'
install programs zellij actionlint
rm -rf "$cache/mamba"

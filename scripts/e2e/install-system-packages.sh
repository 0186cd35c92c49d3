#!/bin/bash
# Installs what the end-to-end suites need: most from Debian, and what Debian lacks from conda-forge into
# .cache/programs. Run it as root.
set -eu
cache=$(cd "$(dirname "$0")/../.." && pwd)/.cache
packages=(
  git iproute2 procps lsof tmux screen kitty openssh-server openssh-client fish
  xvfb openbox xfce4-panel xfconf dunst libnotify-bin dbus-x11 adwaita-icon-theme
  x11-utils x11-xserver-utils xdotool xterm imagemagick fonts-inter fonts-noto-cjk fonts-dejavu-core
  libasound2 libgbm1 libgtk-3-0 libnss3 libxss1 libgl1 libgl1-mesa-dri
)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi

if [ ! -x "$cache/programs/bin/zellij" ]; then
  MAMBA_ROOT_PREFIX=$cache/mamba micromamba create --yes --quiet --prefix "$cache/programs" \
    --override-channels -c conda-forge zellij actionlint
  rm -rf "$cache/mamba"
fi

#!/bin/bash
# Installs the Debian packages that the end-to-end suites need. Run it as root.
set -eu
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

#!/bin/bash
# Runs a command on a desktop with a window manager, a tray and a notification daemon.
# run.mjs starts this in namespaces of its own, so all of them end with the command.
set -eu
export E2E_DESKTOP=1 DISPLAY=:1 XDG_CURRENT_DESKTOP=XFCE XDG_RUNTIME_DIR=$HOME NO_AT_BRIDGE=1
export DBUS_SESSION_BUS_ADDRESS=unix:path=$HOME/bus DBUS_SYSTEM_BUS_ADDRESS=unix:path=$HOME/bus
export E2E_FRAMEBUFFER=$HOME/Xvfb_screen0
cp -r "$(dirname "$0")/desktop-config" ~/.config

launch() { "$@" >>~/desktop.log 2>&1 & }

await() {
  local text=$1 deadline=$((SECONDS + 30))
  shift
  until "$@" 2>&1 | grep -q "$text"; do
    if ((SECONDS > deadline)); then
      cat ~/desktop.log >&2
      echo "The desktop did not come up: $*" >&2
      exit 1
    fi
    sleep 0.1
  done
}

# With no socket file, the display belongs to this network namespace alone.
launch Xvfb $DISPLAY -screen 0 1280x960x24 -nolisten unix -nolock -noreset -nocursor -fbdir "$HOME"
await dimensions xdpyinfo
launch dbus-daemon --session --address="$DBUS_SESSION_BUS_ADDRESS"
await string dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.GetId
launch openbox
await 'window id' xprop -root _NET_SUPPORTING_WM_CHECK
launch dunst
launch xfce4-panel --disable-wm-check --sm-client-disable
await org.freedesktop.Notifications dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListNames
await true dbus-send --print-reply --dest=org.kde.StatusNotifierWatcher /StatusNotifierWatcher \
  org.freedesktop.DBus.Properties.Get string:org.kde.StatusNotifierWatcher string:IsStatusNotifierHostRegistered
xsetroot -solid '#5b6f8c'
"$@"

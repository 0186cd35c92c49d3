#!/bin/bash
# Runs a command where ssh and sshd can be used safely. Both take home folders from /etc/passwd and ignore $HOME,
# so a private file is mounted over it, which the rig fills in for each test. run.mjs starts this in namespaces of its own.
set -eu
if [ "$PPID" != 1 ] || [ -z "${E2E_HOST_NODE:-}" ]; then
  echo 'This mounts over /etc/passwd, so only scripts/e2e/run.mjs may start it.' >&2
  exit 1
fi

mount -t tmpfs -o mode=755 tmpfs /run
mkdir /run/sshd /run/programs
# Suites that run side by side share /tmp but not their pids, so one's job would sweep up the other's folder.
mkdir -m 1777 /run/host-tmp
echo "root:x:0:0::$HOME:/bin/bash" >/run/passwd
mount --bind /run/passwd /etc/passwd
export E2E_PASSWD=/run/passwd

# The host's user may not be able to reach these where they are.
mkdir /run/host-node
mount --bind "$E2E_HOST_NODE" /run/host-node
ln -s /run/host-node/bin/node /run/programs/node
touch /run/programs/claude
mount --bind "$E2E_CLAUDE" /run/programs/claude
mkdir /run/codex
mount --bind "${E2E_CODEX%/bin/codex}" /run/codex
"$@"

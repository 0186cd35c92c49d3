import { spawnSync } from 'node:child_process';
import { afterwards } from '../../support/cleanup';
import { inHome } from '../../support/files';
import { outputOf } from '../../support/processes';

let servers = 0;

/** A tmux server of the test's own. It starts with the first `new-session`. */
export function privateTmux(env = {}) {
  const socket = inHome(`tmux-${++servers}`);
  const flags = ['-u', '-f', '/dev/null', '-S', socket];
  afterwards(() => spawnSync('tmux', [...flags, 'kill-server']));
  const tmux = (...args) =>
    outputOf('tmux', [...flags, ...args], { env: { ...process.env, SHELL: '/bin/bash', ...env } });
  return Object.assign(tmux, { socket });
}

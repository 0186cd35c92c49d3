import { fakeSession, start } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { activeWindow, xdotool } from './desktop';

let windows = 0;

/** Opens an xterm and waits until it has the keyboard. Returns its window's id. */
export async function openXterm(command = ['sleep', '3600'], geometry = '60x12+20+500') {
  const title = `terminal-${++windows}`;
  start('xterm', [
    '-T',
    title,
    '-geometry',
    geometry,
    '-fa',
    'DejaVu Sans Mono',
    '-fs',
    '9',
    '-e',
    ...command,
  ]);
  const id = await eventually(() => xdotool('search', '--onlyvisible', '--name', `^${title}$`));
  await eventually(() => activeWindow() === id);
  return id;
}

/** Opens an xterm with a client of that tmux session in it. */
export async function attach(tmux, session, geometry?) {
  const id = await openXterm(['tmux', '-u', '-S', tmux.socket, 'attach', '-t', session], geometry);
  await eventually(() => tmux('list-clients', '-t', session) !== '');
  return id;
}

/** Runs a tmux command that makes a pane, without going there, and makes its process a session. */
export function sessionInPane(tmux, id, ...making) {
  const format = '#{pane_id} #{pane_pid} #{pid}';
  const [pane, pid, server] = tmux(...making, '-d', '-P', '-F', format, 'sleep', '3600').split(' ');
  const env = { TERM_PROGRAM: 'tmux', TMUX: `${tmux.socket},${server},0`, TMUX_PANE: pane };
  return { pane, ...fakeSession(id, { cwd: `/code/${id}`, pid: Number(pid), env }) };
}

/** The pane that each client shows. */
export const shownPanes = (tmux) => tmux('list-clients', '-F', '#{pane_id}').split('\n');

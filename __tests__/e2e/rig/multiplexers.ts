// Real Zellij and screen sessions of two or more panes, each of which runs a process that plays Claude Code.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { Machine } from '../../../src/system/programs';
import { environmentOf } from '../../../src/system/process-table';
import { afterwards } from '../../support/cleanup';
import { exists, inHome, read, write } from '../../support/files';
import { fakeSession, outputOf } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { press } from './desktop';
import { openXterm } from './terminal';

/** scripts/e2e/install-system-packages.sh puts it there. */
const ZELLIJ = path.resolve('.cache/programs/bin/zellij');

/** A command for a pane or a tab. `sessionStartedAs` then finds its process. */
export const playing = (id) => ['/bin/sh', write(`${id}.sh`, `echo $$ >${inHome(id)}.pid; exec sleep 3600`)];

/** Its hooks run with the variables that the process really has. */
export async function sessionStartedAs(id, hookEnv = {}) {
  const pid = await eventually(() => Number(read(`${id}.pid`)));
  const env = await environmentOf(pid, new Machine());
  const session = fakeSession(id, { cwd: `/code/${id}`, pid, env: { ...env, ...hookEnv } });
  await session.hook('SessionStart');
  return { ...session, env };
}

/** It stays open after a detach, so that the variables which it passed on still name a real window. */
const openLastingXterm = (command) => openXterm(['sh', '-c', '"$@"; exec sleep 3600', 'sh', ...command]);

/** `first` and `shop` are windows 0 and 1. The client that started it is in the window that is returned. */
export async function startScreen(hookEnv?) {
  const folder = `SCREENDIR=${inHome('screens')}`;
  const screen = (...args) => outputOf('env', [folder, 'screen', '-S', 'work', ...args]);
  const window = await openLastingXterm(['env', folder, 'screen', '-S', 'work', ...playing('first')]);
  afterwards(() => screen('-X', 'quit'));
  await eventually(() => exists('first.pid'));
  screen('-X', 'screen', ...playing('shop'));
  return {
    window,
    shop: await sessionStartedAs('shop', hookEnv),
    lookAway: () => screen('-X', 'select', '0'),
    detach: () => screen('-X', 'detach'),
    attach: () => openXterm(['env', folder, 'screen', '-x', 'work']),
    isShopShown: () => screen('-Q', 'number').startsWith('1 '),
  };
}

/** `shop` is the second pane of the second tab. */
export async function startZellij() {
  const pane = (id) => `pane command="/bin/sh" { args "${playing(id)[1]}"; }`;
  const layout = write(
    'layout.kdl',
    `layout {\ntab {\n${pane('first')}\n}\ntab {\n${pane('second')}\n${pane('shop')}\n}\n}`,
  );
  write('.config/zellij/config.kdl', 'show_startup_tips false\nshow_release_notes false\n');
  const program = [`ZELLIJ_SOCKET_DIR=${inHome('zellij')}`, ZELLIJ];
  const act = (...args) => outputOf('env', [...program, '-s', 'work', 'action', ...args], { timeout: 5000 });
  const isBefore044 = /\b0\.([0-3]?\d|4[0-3])\./.test(outputOf(ZELLIJ, ['--version']));
  const window = await openLastingXterm(['env', ...program, '-s', 'work', '-n', layout]);
  afterwards(() => spawnSync('env', [...program, 'kill-session', 'work'], { env: process.env }));
  const shop = await sessionStartedAs('shop');
  return {
    window,
    shop,
    canSelectPane: !isBefore044,
    lookAway: () => act('go-to-tab', '1'),
    detach: () => press('ctrl+o', 'd'),
    attach: () => openXterm(['env', ...program, 'attach', 'work']),
    isShopShown: () => act('list-clients').includes(` terminal_${shop.env.ZELLIJ_PANE_ID} `),
  };
}

// What the user sees of terminal-notifier's banners, and does to them. terminal-notifier.cjs posts them.
import fs from 'node:fs';
import path from 'node:path';
import { inHome, list, readJson, write } from '../files';
import { run } from '../processes';
import { eventually } from '../waiting';
import { macProgram } from './programs';

const HELPER = path.resolve('__tests__/support/mac/terminal-notifier.cjs');

export const installNotifier = () =>
  macProgram('terminal-notifier', `NODE_OPTIONS= exec "${process.execPath}" "${HELPER}" "$@"`);

export const bannersOnScreen = () =>
  list('mac/banners').map((name) => ({
    ...readJson(`mac/banners/${name}`),
    file: inHome(`mac/banners/${name}`),
  }));

/** Waits for the banner with these words in its message. */
export const bannerSaying = (words) =>
  eventually(() => bannersOnScreen().find(({ message }) => message.includes(words)) ?? false);

/** The pids of the helpers that have made macOS ask the user for permission. */
export const askingHelpers = () => list('mac/asking').map(Number);

/** macOS hands a response to any running helper, here the newest. If none runs, it starts one. */
async function respond({ file, command, action }, isClick) {
  fs.rmSync(file, { force: true });
  // It reports a dismissal only for a banner with a button.
  if (!isClick && !action) return;
  const response = JSON.stringify({ isClick, command });
  const waiting = list('mac/waiting').sort().at(-1);
  if (!waiting) return void (await run(process.execPath, [HELPER], { input: response }));
  fs.rmSync(inHome(`mac/waiting/${waiting}`));
  write(`mac/response-${waiting.split('-')[1]}`, response);
}

export const click = (banner) => respond(banner, true);
export const dismiss = (banner) => respond(banner, false);

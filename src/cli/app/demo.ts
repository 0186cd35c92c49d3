// `--demo`: the app on made-up sessions. It gets a home folder of its own, so that its settings touch nothing.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { AGENTS } from '../../agents/list';
import { installEverywhere } from '../../agents/setup';
import { createDemoSources, DEMO_FLAG } from '../../demo';
import { say } from '../output';
import { watch } from '../view/commands';
import { findElectron, startApp } from './electron';

export async function demo(): Promise<void> {
  const electron = findElectron();
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'ccperch-demo-'));
  process.on('exit', () => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  moveHomeTo(home);
  // Install into the demo's own home, or the list would ask the user to install the hooks.
  await installEverywhere({ mod: true, answers: true, replies: true });

  // Without the mock, macOS would ask where this home's keychain is.
  const flags = [DEMO_FLAG, `--user-data-dir=${path.join(home, 'app')}`, '--use-mock-keychain'];
  const app = electron ? startApp(electron, flags, {}).on('exit', (code) => process.exit(code)) : undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => app?.kill() || process.exit());
  if (app) say('Sample sessions are playing in the menu bar. Ctrl-C ends the demo.');
  else await watch({}, createDemoSources());
}

/** Also clears each variable that could lead back to the user's own folders. */
function moveHomeTo(home: string): void {
  // Keep X11's key file in the real home, or X11 would look for it in the new one.
  process.env.XAUTHORITY ??= path.join(os.homedir(), '.Xauthority');
  const agentPrefixes = AGENTS.map(({ id }) => id.toUpperCase());
  for (const name of Object.keys(process.env)) {
    const isAgents =
      agentPrefixes.some((prefix) => name.startsWith(prefix)) ||
      AGENTS.some(({ accountVariable }) => name === accountVariable);
    if (isAgents || /^(CCPERCH|XDG_\w+)_HOME$/.test(name)) delete process.env[name];
  }
  process.env.HOME = home;
}

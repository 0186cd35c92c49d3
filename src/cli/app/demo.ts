// Plays sample sessions through the real hook, in a home folder of their own.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { defaultConfigDir } from '../../claude/config-dir';
import { BUNDLE } from '../../settings/installation/bundle';
import { install } from '../../settings/installation/install';
import { say } from '../output';
import { watch } from '../view/commands';
import { BEATS, SAMPLE_SESSIONS, type Beat, type SampleSession } from './demo-script';
import { findElectron, startApp } from './electron';

export async function demo(): Promise<void> {
  const electron = findElectron();
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'ccperch-demo-'));
  process.on('exit', () => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  moveHomeTo(home);
  install(defaultConfigDir(), BUNDLE);
  SAMPLE_SESSIONS.forEach(writeTranscript);

  // Without the mock, macOS would ask where this home's keychain is.
  const flags = [`--user-data-dir=${path.join(home, 'app')}`, '--use-mock-keychain'];
  const app = electron ? startApp(electron, flags, {}).on('exit', (code) => process.exit(code)) : undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => app?.kill() || process.exit());
  if (app) say('Sample sessions are playing in the menu bar. Ctrl-C ends the demo.');
  else watch({});

  for (;;) {
    for (const beat of BEATS) await play(beat);
  }
}

function moveHomeTo(home: string): void {
  // X11 would look for its key in the new home.
  process.env.XAUTHORITY ??= path.join(os.homedir(), '.Xauthority');
  for (const name of Object.keys(process.env)) {
    if (/^(CLAUDE|CCPERCH_HOME$|XDG_\w+_HOME$)/.test(name)) delete process.env[name];
  }
  process.env.HOME = home;
}

const transcriptOf = ({ id }: SampleSession): string => path.join(os.homedir(), `${id}.jsonl`);

function writeTranscript(session: SampleSession): void {
  const lines = [
    { type: 'ai-title', aiTitle: session.title },
    {
      type: 'assistant',
      gitBranch: session.branch,
      message: { usage: { input_tokens: session.contextTokens } },
    },
  ];
  fs.writeFileSync(transcriptOf(session), lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
}

async function play([seconds, session, fields]: Beat): Promise<void> {
  await sleep(seconds * 1000);
  const payload = {
    session_id: session.id,
    cwd: path.join(os.homedir(), session.project),
    transcript_path: transcriptOf(session),
    model: 'claude-opus-4-5',
    context_window: { context_window_size: 200_000 },
    ...fields,
  };
  const env = { HOME: os.homedir(), ELECTRON_RUN_AS_NODE: '1' };
  execFileSync(process.execPath, [BUNDLE.hookFile], { input: JSON.stringify(payload), env });
}

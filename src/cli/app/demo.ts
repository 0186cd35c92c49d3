// Plays sample sessions through the real hook, in a home folder of their own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { defaultConfigDir } from '../../claude/config-dir';
import { ourPath } from '../../protocol/paths';
import { BUNDLE } from '../../settings/installation/bundle';
import { installEverywhere } from '../../settings/installation/setup';
import { replaceFile } from '../../system/files';
import { say } from '../output';
import { watch } from '../view/commands';
import {
  BEATS,
  CUT_OFF_SESSION,
  reportOf,
  SAMPLE_SESSIONS,
  type Beat,
  type SampleSession,
} from './demo-script';
import { findElectron, startApp } from './electron';

export async function demo(): Promise<void> {
  const electron = findElectron();
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'ccperch-demo-'));
  process.on('exit', () => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  moveHomeTo(home);
  await installEverywhere({ mod: false });
  [...SAMPLE_SESSIONS, CUT_OFF_SESSION].forEach(writeTranscript);
  SAMPLE_SESSIONS.forEach(writeReport);
  await cutOff(CUT_OFF_SESSION);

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

function writeReport(session: SampleSession): void {
  const report = reportOf(session, defaultConfigDir(), Date.now());
  replaceFile(path.join(ourPath('reports'), `${session.id}.json`), JSON.stringify(report));
}

async function cutOff(session: SampleSession): Promise<void> {
  const standIn = spawn('sleep', ['30']);
  await play([0, session, { hook_event_name: 'UserPromptSubmit' }], { CLAUDE_PID: `${standIn.pid}` });
  standIn.kill();
  await once(standIn, 'exit');
}

async function play([seconds, session, fields]: Beat, variables = {}): Promise<void> {
  await sleep(seconds * 1000);
  const payload = {
    session_id: session.id,
    cwd: path.join(os.homedir(), session.project),
    transcript_path: transcriptOf(session),
    model: 'claude-opus-4-5',
    context_window: { context_window_size: 200_000 },
    ...fields,
  };
  const env = { HOME: os.homedir(), ELECTRON_RUN_AS_NODE: '1', ...variables };
  execFileSync(process.execPath, [BUNDLE.hookFile], { input: JSON.stringify(payload), env });
}

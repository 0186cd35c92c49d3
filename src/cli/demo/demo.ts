// Plays sample sessions through the real hook, in a home folder of their own.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { defaultConfigDir } from '../../agents/claude/formats/config-dir';
import { installEverywhere } from '../../agents/setup';
import { errorMessage, replaceFile } from '../../system/files';
import { say } from '../output';
import { watch } from '../view/commands';
import { addSampleHost } from './sample-host';
import { BEATS, CUT_OFF_SESSION, OPENING, reportOf, SAMPLE_SESSIONS, type SampleSession } from './script';
import { findElectron, startApp } from '../app/electron';
import { StandIn } from './stand-in';
import { FOLDERS } from '../../agents/claude/store/folders';

/** The story then goes on, as if the terminal had said Yes. */
const UNANSWERED_REQUEST_MS = 30_000;

export async function demo(): Promise<void> {
  const electron = findElectron();
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'ccperch-demo-'));
  process.on('exit', () => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  moveHomeTo(home);
  await installEverywhere({ mod: true, answers: true, replies: true });
  await addSampleHost().catch((error) => say(`The demo shows no other machine: ${errorMessage(error)}`));
  SAMPLE_SESSIONS.filter(({ isRemote }) => !isRemote).forEach(writeReport);
  await cutOff(CUT_OFF_SESSION);

  // Without the mock, macOS would ask where this home's keychain is.
  const flags = [`--user-data-dir=${path.join(home, 'app')}`, '--use-mock-keychain'];
  const app = electron ? startApp(electron, flags, {}).on('exit', (code) => process.exit(code)) : undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => app?.kill() || process.exit());
  if (app) say('Sample sessions are playing in the menu bar. Ctrl-C ends the demo.');
  else await watch({});

  await playForever();
}

function moveHomeTo(home: string): void {
  // X11 would look for its key in the new home.
  process.env.XAUTHORITY ??= path.join(os.homedir(), '.Xauthority');
  for (const name of Object.keys(process.env)) {
    if (/^(CLAUDE|CODEX|CCPERCH_HOME$|XDG_\w+_HOME$)/.test(name)) delete process.env[name];
  }
  process.env.HOME = home;
}

function writeReport(session: SampleSession): void {
  const report = reportOf(session, defaultConfigDir(), Date.now());
  replaceFile(FOLDERS.reports.file(`${session.id}.json`), JSON.stringify(report));
}

async function cutOff(session: SampleSession): Promise<void> {
  const standIn = new StandIn(session);
  await standIn.play({ hook_event_name: 'UserPromptSubmit' });
  await standIn.crash();
}

async function playForever(): Promise<never> {
  const standIns = new Map(SAMPLE_SESSIONS.map((session) => [session, new StandIn(session)]));
  for (const standIn of standIns.values()) standIn.takeReplies();
  for (let beats = OPENING; ; beats = BEATS) {
    for (const [seconds, session, event] of beats) {
      await sleep(seconds * 1000);
      await Promise.race([standIns.get(session)?.play(event), sleep(UNANSWERED_REQUEST_MS)]);
    }
  }
}

// The mod: it runs inside Claude Code, only listens, and writes one small report for each session.
// An event name that a release lacks would stop all of it, so it keeps to those of 2.1.311.
import type { ModReport } from '../protocol/mod-report';
import type { Engine, On } from './engine';
import { takenOver, withFocus, withUsage, type Readings } from './readings';

/** ccperch's folder, where `$HOME` may stand for the home. The installer declares it above this code. */
declare const CCPERCH_FOLDER: string;

type Update = (readings: Readings) => Readings | Promise<Readings>;

let report: ModReport | undefined;
/** Writes that nobody waits for can finish out of order, so each waits for the one before. */
let writing: Promise<void> = Promise.resolve();

export function register(on: On): void {
  // These two give a new session its file, also after /clear, which has no start.
  on('session.start', ($, event, next) => {
    noteContextWindow($);
    return next(event);
  });
  on('turn.start', ($, event, next) => {
    noteContextWindow($);
    return next(event);
  });
  on('session.measure', ($, event, next) => {
    const now = Date.now();
    enqueue($, (readings) => withUsage(readings, event, now));
    return next(event);
  });
  on('state.set', { plugin: 'engine', key: 'focus' }, ($, event, next) => {
    const now = Date.now();
    enqueue($, (readings) => withFocus(readings, event.value, now));
    return next(event);
  });
  // A scripted run would exit before its last write.
  on('session.end', async ($, event, next) => {
    await writing;
    return next(event);
  });
}

function noteContextWindow($: Engine): void {
  enqueue($, async (readings) => ({ ...readings, contextWindow: (await $.session.usage()).context?.window }));
}

function enqueue($: Engine, update: Update): void {
  writing = writing.then(() => write($, update)).catch(() => undefined);
}

async function write($: Engine, update: Update): Promise<void> {
  const home = (await $.env.get('HOME')) ?? '';
  const folder = CCPERCH_FOLDER.replace(/^\$HOME/, () => home);
  // A skills folder can be synced to a machine without ccperch.
  if (!(await $.fs.exists(`${folder}/ccperch-hook.sh`))) return;

  // Asked each time, because /clear and /resume change it with no event.
  const id = await $.session.id();
  const file = `${folder}/reports/${id}.json`;
  const configDir = (await $.env.get('CLAUDE_CONFIG_DIR')) || `${home}/.claude`;
  const readings = report?.id === id ? report : takenOver(await readStored($, file), report);
  const next: ModReport = { ...(await update(readings)), version: 1, id, configDir };
  if (JSON.stringify(next) === JSON.stringify(report)) return;
  report = next;
  // In place, because a rename costs ten times as much here.
  await $.fs.write(file, JSON.stringify(next));
}

/** The report from before a reload, or from an earlier run of the same session. */
async function readStored($: Engine, file: string): Promise<Readings | undefined> {
  try {
    if (!(await $.fs.exists(file))) return undefined;
    const stored = JSON.parse(await $.fs.read(file)) as ModReport;
    return stored.version === 1 ? stored : undefined;
  } catch {
    return undefined;
  }
}

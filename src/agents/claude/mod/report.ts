// Keeps one small report for each session.
import type { ModReport } from '../store/mod-report';
import type { Engine } from './engine';
import { takenOver, type Figures } from './figures';
import { findPlaces, readJson } from './places';

type Update = (figures: Figures) => Figures | Promise<Figures>;

let report: ModReport | undefined;
/** Writes that nobody waits for can finish out of order, so each waits for the one before. */
let writing: Promise<void> = Promise.resolve();

export const reportWritten = (): Promise<void> => writing;

export function updateReport($: Engine, update: Update): void {
  writing = writing.then(() => writeReport($, update)).catch(() => undefined);
}

async function writeReport($: Engine, update: Update): Promise<void> {
  const places = await findPlaces($);
  if (!places) return;
  // Asked each time, because /clear and /resume change it with no event.
  const id = await $.session.id();
  const file = `${places.ourFolder}/reports/${id}.json`;
  const figures = report?.id === id ? report : takenOver(await readEarlierReport($, file), report);
  const next: ModReport = { ...(await update(figures)), version: 1, id, configDir: places.configDir };
  if (JSON.stringify(next) === JSON.stringify(report)) return;
  report = next;
  // In place, because a rename costs ten times as much here.
  await $.fs.write(file, JSON.stringify(next));
}

/** The report from before a reload, or from an earlier run of the same session. */
async function readEarlierReport($: Engine, file: string): Promise<Figures | undefined> {
  const stored = await readJson<ModReport>($, file);
  return stored?.version === 1 ? stored : undefined;
}

// Part of the mod, which is ccperch's plugin inside Claude Code. It keeps a small report file for each session, with
// what hooks are not told: usage, cost and whether the terminal has the focus.
import type { ModReport } from '../store/mod-report';
import type { Engine, Usage } from './engine';
import { findFolders, readJson } from './folders';

type Update = (figures: Figures) => Figures | Promise<Figures>;

let report: ModReport | undefined;
/** Writes that nobody waits for can finish out of order, so each waits for the one before. */
let writing: Promise<void> = Promise.resolve();

export const reportWritten = (): Promise<void> => writing;

export function updateReport($: Engine, update: Update): void {
  writing = writing.then(() => writeReport($, update)).catch(() => undefined);
}

async function writeReport($: Engine, update: Update): Promise<void> {
  const folders = await findFolders($);
  if (!folders) return;
  // The id is asked for each time, because /clear and /resume change it with no event.
  const id = await $.session.id();
  const file = `${folders.ourFolder}/reports/${id}.json`;
  const figures = report?.id === id ? report : startingFigures(await readEarlierReport($, file), report);
  const next: ModReport = { ...(await update(figures)), version: 1, id, configDir: folders.configDir };
  if (JSON.stringify(next) === JSON.stringify(report)) return;
  report = next;
  // The file is written in place, because a rename costs ten times as much inside Claude Code.
  await $.fs.write(file, JSON.stringify(next));
}

/** The report from before a reload, or from an earlier run of the same session. */
async function readEarlierReport($: Engine, file: string): Promise<Figures | undefined> {
  const stored = await readJson<ModReport>($, file);
  return stored?.version === 1 ? stored : undefined;
}

export type Figures = Omit<ModReport, 'version' | 'id' | 'configDir'>;

/**
 * The figures that a session starts with. The terminal's focus and the account's limits carry over from the previous
 * session.
 */
export const startingFigures = (stored?: Figures, previous?: Figures): Figures => ({
  ...stored,
  focus: previous?.focus,
  limits: previous?.limits ?? stored?.limits,
});

export function withUsage(figures: Figures, usage: Usage, now: number): Figures {
  const { tokens: used, window: size } = usage.context ?? {};
  return {
    ...figures,
    limits: limitsAfter(figures, usage, now),
    costUsd: usage.cost?.usd,
    context: used !== undefined && size !== undefined ? { used, size } : undefined,
    cacheExpiresAt: usage.promptCache?.expiresAt,
  };
}

/**
 * Each measurement repeats the usage limits that came with Claude's last reply. They get a new date only if they
 * changed or another reply came. Otherwise old limits would look newer than those from another session.
 */
function limitsAfter({ limits, costUsd }: Figures, usage: Usage, now: number): Figures['limits'] {
  const windows = (usage.rateLimits ?? [])
    .map(({ kind, percentUsed, resetsAt = '' }) => ({ kind, percentUsed, resetsAt: Date.parse(resetsAt) }))
    .filter(({ percentUsed, resetsAt }) => Number.isFinite(percentUsed) && Number.isFinite(resetsAt));
  const hasHadReply = (usage.cost?.usd ?? 0) > (costUsd ?? 0);
  const isNew = hasHadReply || JSON.stringify(windows) !== JSON.stringify(limits?.windows);
  return windows.length > 0 && isNew ? { at: now, windows } : limits;
}

export function withFocus(figures: Figures, value: unknown, now: number): Figures {
  const { focus } = figures;
  const isFocused = value === 'focused';
  if ((!isFocused && value !== 'blurred') || isFocused === focus?.isFocused) return figures;
  return { ...figures, focus: { isFocused, at: now, hasBlurred: !isFocused || focus?.hasBlurred === true } };
}

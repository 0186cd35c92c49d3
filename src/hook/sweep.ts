// Removes what killed sessions and killed hooks have left behind. A tombstone is the file that replaces an ended
// session's state file. A report holds a session's usage figures, from our plugin inside Claude Code.
import path from 'node:path';
import { all } from '../agents/claude/store/facts';
import { FOLDERS } from '../agents/claude/store/folders';
import { sweepInbox } from '../agents/claude/store/inbox';
import { readReport } from '../agents/claude/store/mod-report';
import { readState } from '../agents/claude/store/state-file';
import { REMEMBERED_MS } from '../model/session';
import { listFolder, statOf } from '../system/files';
import { whereIs } from '../system/pid-domain';
import { pidExists } from '../system/processes';

/**
 * How many reports of ended sessions are kept. The newest holds the account's limits, and a resumed session reuses its
 * own.
 */
const MOST_REPORTS = 200;

interface AgedFile {
  file: string;
  ageMs: number;
}

export function sweep(): void {
  sweepInbox();
  for (const { file } of filesIn('sessions').filter(isOld))
    if (!mayBeLive(file)) FOLDERS.sessions.delete(file);
  for (const folder of ['tombstones', 'answers'] as const)
    for (const { file } of filesIn(folder).filter(isOld)) FOLDERS[folder].delete(file);
  sweepReports();
}

/** The age of a file dated in the future is its distance from now. Otherwise such a file would never be removed. */
function filesIn(folder: 'sessions' | 'tombstones' | 'answers' | 'reports'): AgedFile[] {
  return FOLDERS[folder]
    .list()
    .map((file) => ({ file, ageMs: Math.abs(Date.now() - (statOf(file)?.mtimeMs ?? Date.now())) }));
}

const isOld = ({ ageMs }: AgedFile): boolean => ageMs > REMEMBERED_MS;

/**
 * This checks only that the pid exists. A reused pid merely keeps a file for longer, and ruling that out would take a
 * `ps` on a Mac.
 */
const mayBeLive = (file: string): boolean =>
  all(readState(file)?.facts ?? [], 'origin').some(
    (origin) => whereIs(origin) === 'otherMachine' || (origin.pid !== undefined && pidExists(origin.pid)),
  );

/** A report outlives its session by a day, or until the usage limits in it have reset. */
function sweepReports(): void {
  const sessions = new Set(listFolder(FOLDERS.sessions.path));
  const ended = filesIn('reports')
    .filter(({ file }) => !sessions.has(path.basename(file)))
    .sort((a, b) => a.ageMs - b.ageMs);
  for (const [rank, report] of ended.entries())
    if (rank >= MOST_REPORTS || (isOld(report) && !hasLimitsThatHold(report.file)))
      FOLDERS.reports.delete(report.file);
}

const hasLimitsThatHold = (file: string): boolean =>
  readReport(file)?.limits?.windows.some(({ resetsAt }) => resetsAt > Date.now()) === true;

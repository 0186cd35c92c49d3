// Removes what killed sessions and killed hooks have left behind.
import fs from 'node:fs';
import path from 'node:path';
import { all, REMEMBERED_MS } from '../protocol/facts';
import { readReport } from '../protocol/mod-report';
import { ourPath } from '../protocol/paths';
import { readState, stateFileOf } from '../protocol/state-file';
import { listFolder, statOf } from '../system/files';
import { pidExists } from '../system/processes';

const JSON_FILES = /\.json(\.lock|\.\d+\.tmp)?$/;
const SESSION_IDS = /^[\da-f-]{36}$/;

export function sweep(): void {
  sweepFolder(ourPath('sessions'), hasLiveProcess);
  sweepFolder(ourPath('tombstones'), () => false);
  sweepFolder(ourPath('answers'), () => false);
  sweepFolder(ourPath('reports'), isReportNeeded);
  sweepFolder(ourPath('firstCalls'), () => false, SESSION_IDS);
}

function sweepFolder(folder: string, isNeeded: (file: string) => boolean, ours = JSON_FILES): void {
  for (const name of listFolder(folder).filter((name) => ours.test(name))) {
    const file = path.join(folder, name);
    const age = Date.now() - (statOf(file)?.mtimeMs ?? Infinity);
    if (age > REMEMBERED_MS && !isNeeded(file)) fs.rmSync(file, { recursive: true, force: true });
  }
}

/** A reused pid only keeps a file for longer, which is cheaper than the `ps` that would tell on a Mac. */
const hasLiveProcess = (file: string): boolean =>
  all(readState(file)?.facts ?? [], 'origin').some(({ pid }) => pid !== undefined && pidExists(pid));

/** A report outlives its session for as long as its limits hold. */
function isReportNeeded(file: string): boolean {
  const report = readReport(file);
  if (!report) return false;
  const holds = report.limits?.windows.some(({ resetsAt }) => resetsAt > Date.now());
  return holds || statOf(stateFileOf(report.id)) !== undefined;
}

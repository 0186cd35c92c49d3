import fs from 'node:fs';
import path from 'node:path';
import { latest, STALE_MS } from '../protocol/facts';
import { readState } from '../protocol/state-file';
import { listFolder, statOf } from '../system/files';
import { describeProcesses, isSameProcess } from '../system/processes';

const OURS = /\.json(\.lock|\.\d+\.tmp)?$/;

/** Removes what killed sessions and killed hooks have left behind. */
export function sweep(folder: string): void {
  for (const name of listFolder(folder).filter((name) => OURS.test(name))) {
    const file = path.join(folder, name);
    const age = Date.now() - (statOf(file)?.mtimeMs ?? Infinity);
    if (age > STALE_MS && !hasLiveProcess(file)) fs.rmSync(file, { recursive: true, force: true });
  }
}

function hasLiveProcess(file: string): boolean {
  const { pid, procStart, at } = latest(readState(file)?.facts ?? [], 'origin') ?? {};
  return (
    !!pid && describeProcesses([pid]).some((info) => isSameProcess({ pid, procStart, seenAt: at }, info))
  );
}

import fs from 'node:fs';
import path from 'node:path';
import { statOf } from './files';

const RESCAN_DELAY_MS = 100;

/** For each watched folder, the function that makes its owner scan it again. */
const rescans = new Set<() => void>();
let rescanTimer: NodeJS.Timeout | undefined;

/**
 * A Mac has one stream of events for all the folders that a process watches. It rebuilds the stream whenever a folder
 * is added or removed, and loses the events meanwhile, so every folder must then be scanned again.
 */
function rescanAllFolders(): void {
  if (process.platform !== 'darwin') return;
  clearTimeout(rescanTimer);
  rescanTimer = setTimeout(
    () => [...rescans].forEach((rescan) => rescans.has(rescan) && rescan()),
    RESCAN_DELAY_MS,
  ).unref();
}

/**
 * Reports changes in a folder that may not exist yet, or be deleted and made again: meanwhile it watches
 * the nearest folder above. `onChange` gets no name when anything may have changed.
 */
export class FolderEvents {
  private watcher?: fs.FSWatcher;
  private watching?: string;
  private readonly rescan = (): void => this.onChange();

  constructor(
    private readonly folder: string,
    private readonly onChange: (name?: string) => void,
  ) {
    this.repair();
  }

  /** Makes sure that the right folder is watched. */
  repair(): void {
    const { folder, identity } = nearestExisting(this.folder);
    if (identity === this.watching) return;
    this.close();
    try {
      this.watcher = fs.watch(folder, (_, name) => this.handle(folder, name)).on('error', () => this.close());
      this.watching = identity;
      rescans.add(this.rescan);
      rescanAllFolders();
    } catch {
      // The system has no watches left, or forbids this one. The owner's slow poll still finds every change.
      return;
    }
    // The next folder down may have appeared before the watch began, so look again.
    if (folder !== this.folder) this.repair();
  }

  close(): void {
    if (rescans.delete(this.rescan)) rescanAllFolders();
    this.watcher?.close();
    this.watcher = this.watching = undefined;
  }

  private handle(watched: string, name: string | null): void {
    // A folder reports its own removal under its own name.
    const isAboutItself = !name || name === path.basename(watched);
    if (!isAboutItself && watched === this.folder) return this.onChange(name);
    if (!isAboutItself && !`${this.folder}/`.startsWith(`${path.join(watched, name)}/`)) return;
    this.close();
    this.repair();
    this.onChange();
  }
}

function nearestExisting(folder: string): { folder: string; identity: string } {
  const stat = statOf(folder);
  if (stat?.isDirectory() || folder === path.dirname(folder))
    return { folder, identity: `${stat?.ino} ${folder}` };
  return nearestExisting(path.dirname(folder));
}

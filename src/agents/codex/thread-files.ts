import path from 'node:path';
import { statOf } from '../../system/files';
import { FolderEvents } from '../../system/folder-events';
import { ParsedFiles } from '../../system/parsed-files';
import { FollowedRollouts } from './rollout/followed-rollouts';
import { Titles } from './titles';

export const LOCKS = 'thread-writer-locks';
export const LOCK_NAME = /^([\da-f]{8}-[\da-f-]{27})\.lock$/;
const MARKERS = 'tui-thread-reference-capabilities';

/** A thread that is loaded, or was when its server was killed. */
export interface Lock {
  thread: string;
  /** Codex makes the file anew each time that it loads the thread. We never open it. */
  loadedAt: number;
  /** When a terminal that had not had the thread before last opened it. */
  markedAt?: number;
}

/** What one of Codex's folders says of its threads, kept up to date. */
export class ThreadFiles {
  readonly rollouts: FollowedRollouts;
  readonly titles: Titles;
  private readonly lockFiles: ParsedFiles<Lock>;
  private readonly markers: FolderEvents;

  constructor(
    private readonly home: string,
    private readonly onChange: () => void,
  ) {
    this.rollouts = new FollowedRollouts(home, onChange);
    this.titles = new Titles(home, onChange);
    this.lockFiles = new ParsedFiles(
      path.join(home, LOCKS),
      LOCK_NAME,
      (file) => this.lockAt(file),
      onChange,
    );
    this.markers = new FolderEvents(path.join(home, MARKERS), () => this.readMarkers());
  }

  get locks(): Lock[] {
    return this.lockFiles.values();
  }

  /** Looks for changes that no event told of. */
  poll(): void {
    this.pollLocks();
    this.titles.catchUp();
    this.rollouts.poll();
  }

  pollLocks(): void {
    this.markers.repair();
    this.lockFiles.poll(() => false);
    this.readMarkers();
  }

  close(): void {
    for (const watcher of [this.markers, this.lockFiles, this.titles]) watcher.close();
    this.rollouts.follow(new Set());
  }

  private lockAt(file: string): Lock {
    const thread = path.basename(file, '.lock');
    return { thread, loadedAt: statOf(file)?.mtimeMs ?? 0, markedAt: this.markedAt(thread) };
  }

  markedAt(thread: string): number | undefined {
    return statOf(path.join(this.home, MARKERS, thread))?.mtimeMs;
  }

  private readMarkers(): void {
    for (const lock of this.locks) {
      const markedAt = this.markedAt(lock.thread);
      if (markedAt === lock.markedAt) continue;
      lock.markedAt = markedAt;
      this.onChange();
    }
  }
}

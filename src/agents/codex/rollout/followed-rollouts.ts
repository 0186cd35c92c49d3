import type fs from 'node:fs';
import path from 'node:path';
import { listFolder } from '../../../system/files';
import { FolderEvents } from '../../../system/folder-events';
import { watchFile } from '../watch-file';
import { beginningOf } from './find-rollout';
import { RolloutReader } from './rollout-reader';

const HOUR_MS = 60 * 60 * 1000;

/** `rollout-<time>-<thread>.jsonl`. Going back to an earlier message begins a later file, with `_<id>` added. */
const threadOfFile = (file: string): string | undefined =>
  /^rollout-[\dT-]{19}-([\da-f-]{36})(_[\w-]+)?\.jsonl$/.exec(path.basename(file))?.[1];

/** As `2026/12/27`. Codex goes by its own time zone, which may be any. */
export const daysAround = (time: number): string[] =>
  [-12, 0, 14].map((hours) =>
    new Date(time + hours * HOUR_MS).toISOString().slice(0, 10).replaceAll('-', '/'),
  );

/** The rollouts of some of a home's threads, kept up to date. A thread has none until its first prompt. */
export class FollowedRollouts {
  private threads = new Set<string>();
  private readonly readers = new Map<string, { reader: RolloutReader; watcher?: fs.FSWatcher }>();
  private readonly days = new Map<string, FolderEvents>();

  constructor(
    private readonly home: string,
    private readonly onChange: () => void,
  ) {}

  of(thread: string): RolloutReader | undefined {
    return this.readers.get(thread)?.reader;
  }

  follow(threads: ReadonlySet<string>): void {
    const added = [...threads].filter((thread) => !this.threads.has(thread));
    if (added.length === 0 && threads.size === this.threads.size) return;
    this.threads = new Set(threads);
    for (const thread of this.readers.keys()) if (!threads.has(thread)) this.release(thread);
    this.watchDays();
    for (const folder of this.foldersOf(added)) this.search(folder);
  }

  /** Takes the file if it is the latest rollout of a followed thread. */
  offer(file: string): void {
    const thread = threadOfFile(file);
    if (!thread || !this.threads.has(thread)) return;
    if (path.basename(file) <= path.basename(this.of(thread)?.file ?? '')) return;
    this.release(thread);
    const watcher = watchFile(file, () => this.of(thread)?.catchUp() && this.onChange());
    this.readers.set(thread, { reader: new RolloutReader(this.home, file), watcher });
    this.onChange();
  }

  /** Looks for changes that no event told of. */
  poll(): void {
    this.watchDays();
    for (const events of this.days.values()) events.repair();
    for (const folder of this.foldersOf(this.withoutRollout())) this.search(folder);
    for (const { reader } of this.readers.values()) if (reader.catchUp()) this.onChange();
  }

  private withoutRollout(): string[] {
    return [...this.threads].filter((thread) => !this.readers.has(thread));
  }

  /** Where these threads' rollouts may be, and where a new one would go. */
  private foldersOf(threads: readonly string[]): Set<string> {
    const times = this.threads.size > 0 ? [Date.now(), ...threads.map(beginningOf)] : [];
    return new Set(times.flatMap(daysAround).map((day) => path.join(this.home, 'sessions', day)));
  }

  private watchDays(): void {
    const wanted = this.foldersOf(this.withoutRollout());
    for (const [folder, events] of this.days)
      if (!wanted.has(folder) && this.days.delete(folder)) events.close();
    for (const folder of [...wanted].filter((folder) => !this.days.has(folder))) {
      const onEvent = (name?: string): void =>
        name ? this.offer(path.join(folder, name)) : this.search(folder);
      this.days.set(folder, new FolderEvents(folder, onEvent));
    }
  }

  private search(folder: string): void {
    for (const name of listFolder(folder)) this.offer(path.join(folder, name));
  }

  private release(thread: string): void {
    this.readers.get(thread)?.watcher?.close();
    this.readers.delete(thread);
  }
}

import path from 'node:path';
import * as v from 'valibot';
import { parseJson, readRange, statOf } from '../../system/files';
import { FolderEvents } from '../../system/folder-events';
import { parseOrSkip } from '../../system/lenient';
import { watchFile } from './watch-file';

const FILE_NAME = 'session_index.jsonl';

const Entry = v.object({ id: v.string(), thread_name: v.string() });

/** Only this much is read from the end of the file, which is enough for about 30,000 titles. */
const MAX_READ_BYTES = 4 * 1024 * 1024;

/**
 * The titles of Codex's threads (its conversations). Codex appends a line to the file whenever it generates a title or
 * the user gives one, so a thread's last line has its current title.
 */
export class Titles {
  private bytes: Buffer = Buffer.alloc(0);
  private lastStat?: { ino: number; size: number };
  private watcher?: { close(): void };
  private readonly titleCache = new Map<string, string | undefined>();

  constructor(
    private readonly home: string,
    private readonly onChange: () => void,
  ) {
    // Codex's databases cause constant events in this folder, so the folder is watched only until the file exists.
    this.watcher = new FolderEvents(home, (name = FILE_NAME) => name === FILE_NAME && this.catchUp());
    this.catchUp();
  }

  of(thread: string): string | undefined {
    if (!this.titleCache.has(thread)) this.titleCache.set(thread, this.find(thread));
    return this.titleCache.get(thread);
  }

  catchUp(): void {
    const file = path.join(this.home, FILE_NAME);
    let stat = statOf(file);
    if (stat?.isFile() && stat.ino !== this.lastStat?.ino) {
      this.close();
      this.watcher = watchFile(file, () => this.catchUp());
      // The size is read again now that the watch has begun, so that no write falls between the two.
      stat = statOf(file);
    }
    if (!stat?.isFile() || (stat.ino === this.lastStat?.ino && stat.size === this.lastStat.size)) return;
    this.lastStat = stat;
    this.bytes = readRange(file, Math.max(0, stat.size - MAX_READ_BYTES), stat.size);
    this.titleCache.clear();
    this.onChange();
  }

  close(): void {
    this.watcher?.close();
  }

  private find(thread: string): string | undefined {
    const at = this.bytes.lastIndexOf(`"${thread}"`);
    if (at < 0) return undefined;
    const line = this.bytes.subarray(this.bytes.lastIndexOf('\n', at) + 1, this.bytes.indexOf('\n', at));
    const entry = parseOrSkip(Entry, parseJson(line.toString()));
    return entry?.id === thread ? entry.thread_name : undefined;
  }
}

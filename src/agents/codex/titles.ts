import path from 'node:path';
import * as v from 'valibot';
import { parseJson, readRange, statOf } from '../../system/files';
import { FolderEvents } from '../../system/folder-events';
import { parseOrSkip } from '../../system/lenient';
import { watchFile } from './watch-file';

const FILE_NAME = 'session_index.jsonl';

const Entry = v.object({ id: v.string(), thread_name: v.string() });

/** Some 30,000 titles. */
const MOST_BYTES = 4 * 1024 * 1024;

/** Codex appends a line for each title that it makes or the user gives. The last for a thread holds. */
export class Titles {
  private bytes: Buffer = Buffer.alloc(0);
  private last?: { ino: number; size: number };
  private watcher?: { close(): void };
  private readonly found = new Map<string, string | undefined>();

  constructor(
    private readonly home: string,
    private readonly onChange: () => void,
  ) {
    // Codex's databases keep this folder busy, so it is watched only until the file is there.
    this.watcher = new FolderEvents(home, (name = FILE_NAME) => name === FILE_NAME && this.catchUp());
    this.catchUp();
  }

  of(thread: string): string | undefined {
    if (!this.found.has(thread)) this.found.set(thread, this.find(thread));
    return this.found.get(thread);
  }

  catchUp(): void {
    const file = path.join(this.home, FILE_NAME);
    const stat = statOf(file);
    if (!stat?.isFile() || (stat.ino === this.last?.ino && stat.size === this.last.size)) return;
    if (stat.ino !== this.last?.ino) {
      this.close();
      this.watcher = watchFile(file, () => this.catchUp());
    }
    this.last = stat;
    this.bytes = readRange(file, Math.max(0, stat.size - MOST_BYTES), stat.size);
    this.found.clear();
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

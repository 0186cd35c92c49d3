// Reads files with one JSON value on each line, such as an agent's transcript. These files reach hundreds of MB, so
// nothing here reads a whole one.
import fs from 'node:fs';
import { parseJson, readRange, statOf } from './files';

const CHUNK_BYTES = 256 * 1024;
const LINE_BREAK = 0x0a;
const decoder = new TextDecoder();

/** Also drops a byte order mark. A `\r` before the line break is white space to JSON. */
const parseLine = (bytes: Uint8Array): unknown => parseJson(decoder.decode(bytes));

/** Follows a file that another program appends to. */
export class JsonlFollower {
  /** The file's size at the last call of `checkSize`. */
  size = 0;
  /** Where the first unread line begins. */
  offset = 0;

  /** Whatever the file holds past the byte offset `end` is ignored. */
  constructor(
    private readonly file: string,
    private readonly end = Infinity,
  ) {}

  /** Returns whether the size has changed. A file that has shrunk was rewritten, so it counts as unread again. */
  checkSize(): boolean {
    const stat = statOf(this.file);
    const size = stat?.isFile() ? Math.min(stat.size, this.end) : this.size;
    if (size === this.size) return false;
    if (size < this.size) this.offset = 0;
    this.size = size;
    return true;
  }

  /**
   * Returns the values of the complete lines from `start` on, and leaves a half-written last line for the next call.
   * A line that is damaged, or that `start` cuts in two, gives undefined.
   */
  readLines(start = this.offset): unknown[] {
    const bytes = readRange(this.file, start, this.size);
    const completeLength = bytes.lastIndexOf('\n') + 1;
    this.offset = start + completeLength;
    const text = decoder.decode(bytes.subarray(0, completeLength));
    return text.split('\n').filter(Boolean).map(parseJson);
  }
}

/** The values of the complete lines between two byte offsets. */
export function linesBetween(file: string, start: number, end: number): unknown[] {
  const follower = new JsonlFollower(file, end);
  follower.checkSize();
  return follower.readLines(Math.min(start, follower.size));
}

/** Yields each line's value and where the line begins, newest first, for about `mostBytes` before `end`. */
export async function* linesFromEnd(
  file: string,
  mostBytes: number,
  end = Infinity,
): AsyncGenerator<{ json: unknown; offset: number }> {
  const stat = await fs.promises.stat(file).catch(() => undefined);
  if (!stat?.isFile()) return;
  const handle = await fs.promises.open(file);
  try {
    // The pieces that have been read of the line that begins before `start`.
    let unfinished: Buffer[] = [];
    const size = Math.min(stat.size, end);
    const buffer = Buffer.alloc(Math.min(size, CHUNK_BYTES));
    for (let start = size; start > 0 && size - start < mostBytes;) {
      let chunk = buffer.subarray(0, start);
      start -= chunk.length;
      await handle.read({ buffer: chunk, position: start });
      for (let lineBreak; (lineBreak = chunk.lastIndexOf(LINE_BREAK)) >= 0;) {
        const piece = chunk.subarray(lineBreak + 1);
        const line = unfinished.length > 0 ? Buffer.concat([piece, ...unfinished]) : piece;
        yield { json: parseLine(line), offset: start + lineBreak + 1 };
        [chunk, unfinished] = [chunk.subarray(0, lineBreak), []];
      }
      unfinished.unshift(Buffer.from(chunk));
      if (start === 0) yield { json: parseLine(Buffer.concat(unfinished)), offset: 0 };
    }
  } finally {
    await handle.close();
  }
}

import { parseJson, readRange, statOf } from '../../../system/files';
import { parseOrSkip } from '../../../system/lenient';
import { Header } from './lines';
import { newTurn, NO_ROLLOUT, withLine, type Rollout } from './rollout';

const KB = 1024;
/** Rollouts reach hundreds of MB, so no more is read than it takes to find a line. */
const WINDOWS = [256 * KB, 4096 * KB, 32_768 * KB] as const;
const TURN_START = '"task_started"';

/** Reads a rollout's first line and its last turn, and from then on what is added. */
export class RolloutReader {
  rollout: Rollout = NO_ROLLOUT;
  /** Where the first unread line begins. */
  private offset = 0;
  private size = 0;

  constructor(readonly file: string) {
    this.catchUp();
  }

  /** False until its first line is whole. */
  get hasBegun(): boolean {
    return this.offset > 0;
  }

  /** True when there was something new. */
  catchUp(): boolean {
    const stat = statOf(this.file);
    if (!stat?.isFile() || stat.size === this.size) return false;
    const canGoOn = this.hasBegun && stat.size > this.size && stat.size - this.offset <= WINDOWS[2];
    this.size = stat.size;
    if (canGoOn) this.take(readRange(this.file, this.offset, this.size));
    else this.startAfresh();
    return true;
  }

  private startAfresh(): void {
    const head = this.firstWindowWith('\n', (length) => [0, length]);
    const header = parseOrSkip(Header, parseJson(head.subarray(0, head.indexOf('\n') + 1).toString()));
    const tail = this.firstWindowWith(TURN_START, (length) => [this.size - length, this.size]);
    this.offset = this.size - tail.length;
    // A window that begins further in begins within some turn. A line that it cuts doesn't parse.
    const turn = this.offset > 0 ? newTurn(Date.now()) : undefined;
    this.rollout = { ...NO_ROLLOUT, header: header?.payload, turn };
    this.take(tail);
  }

  private firstWindowWith(text: string, rangeOf: (length: number) => [number, number]): Buffer {
    let bytes: Buffer = Buffer.alloc(0);
    for (const length of WINDOWS) {
      bytes = readRange(this.file, ...rangeOf(Math.min(length, this.size)));
      if (bytes.includes(text) || length >= this.size) break;
    }
    return bytes;
  }

  private take(bytes: Buffer): void {
    const complete = bytes.lastIndexOf('\n') + 1;
    this.offset += complete;
    const lines = bytes.subarray(0, complete).toString().split('\n').filter(Boolean);
    for (const line of lines) this.rollout = withLine(this.rollout, parseJson(line));
  }
}

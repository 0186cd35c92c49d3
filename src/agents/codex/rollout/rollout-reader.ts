import path from 'node:path';
import { parseJson, readRange } from '../../../system/files';
import { JsonlFollower } from '../../../system/jsonl';
import { parseOrSkip } from '../../../system/lenient';
import { findBaseRollout } from './find-rollout';
import { Header } from './lines';
import { newTurn, NO_ROLLOUT, withLine, type Rollout, type Turn } from './rollout';

const KB = 1024;
/** Rollouts reach hundreds of MB, so no more is read than it takes to find a line. */
const WINDOWS = [256 * KB, 4096 * KB, 32_768 * KB] as const;
const TURN_START = '"task_started"';

/** Reads a rollout's first line and its last turn, and from then on what is added. */
export class RolloutReader {
  rollout: Rollout = NO_ROLLOUT;
  private readonly lines: JsonlFollower;

  /** The file is read no further than the byte offset `end`. */
  constructor(
    private readonly home: string,
    readonly file: string,
    end?: number,
  ) {
    this.lines = new JsonlFollower(file, end);
    this.catchUp();
  }

  /** False until the file's first line is whole. */
  get hasBegun(): boolean {
    return this.lines.offset > 0;
  }

  /** True when there was something new. */
  catchUp(): boolean {
    if (!this.lines.checkSize()) return false;
    const { offset, size } = this.lines;
    const canGoOn = this.hasBegun && size - offset <= WINDOWS[2];
    const start = canGoOn ? offset : this.startAfresh(size);
    for (const line of this.lines.readLines(start)) this.rollout = withLine(this.rollout, line);
    return true;
  }

  private readInheritedTurn(): Turn | undefined {
    const base = this.rollout.header?.history_base;
    const file = base && findBaseRollout(this.home, base.thread_id);
    // Names sort by time. Going only to an earlier name ends a loop of damaged files.
    if (!file || path.basename(file) >= path.basename(this.file)) return undefined;
    const { turn, inheritedTurn } = new RolloutReader(this.home, file, base.end_byte_offset).rollout;
    return turn ?? inheritedTurn;
  }

  /** Reads the first line, and returns an offset from which the whole last turn can be read. */
  private startAfresh(size: number): number {
    const head = this.firstWindowWith('\n', (length) => [0, length]);
    const firstLine = new TextDecoder().decode(head.subarray(0, head.indexOf('\n') + 1));
    const start = size - this.firstWindowWith(TURN_START, (length) => [size - length, size]).length;
    // A window that begins further in begins within some turn.
    const turn = start > 0 ? newTurn(Date.now()) : undefined;
    this.rollout = { ...NO_ROLLOUT, header: parseOrSkip(Header, parseJson(firstLine))?.payload, turn };
    if (start === 0) this.rollout.inheritedTurn = this.readInheritedTurn();
    return start;
  }

  private firstWindowWith(text: string, rangeOf: (length: number) => [number, number]): Buffer {
    let bytes: Buffer = Buffer.alloc(0);
    for (const length of WINDOWS) {
      bytes = readRange(this.file, ...rangeOf(Math.min(length, this.lines.size)));
      if (bytes.includes(text) || length >= this.lines.size) break;
    }
    return bytes;
  }
}

import { parseJson, readRange, statOf } from '../../../system/files';
import { EMPTY_TRANSCRIPT, withLine, type Transcript } from './transcript';
import { isSubagentTranscript } from './transcript-path';

/** The most that is read at once. Transcripts reach hundreds of MB. */
const WINDOW_BYTES = 256 * 1024;

/** Follows one transcript, reading only what was added. */
export class TranscriptTail {
  transcript: Transcript = EMPTY_TRANSCRIPT;
  /** Where the last read that held a title from /rename began. */
  titleReadAfter = -1;
  /** Where the first unread line begins. */
  private offset = 0;
  private size = 0;

  /** `onSkip` is told of each stretch of the file that was too long to read. */
  constructor(
    private readonly file: string,
    private readonly onSkip?: (start: number, end: number) => void,
  ) {
    this.catchUp();
  }

  /** True when there was something new. */
  catchUp(): boolean {
    const stat = statOf(this.file);
    if (!stat?.isFile() || stat.size === this.size) return false;
    if (stat.size < this.size) this.offset = 0;
    this.size = stat.size;

    // A line that the window cuts doesn't parse, and so is passed over.
    const start = Math.max(this.offset, this.size - WINDOW_BYTES);
    if (start > this.offset) this.onSkip?.(this.offset, start);
    const bytes = readRange(this.file, start, this.size);
    const complete = bytes.lastIndexOf('\n') + 1;
    this.offset = start + complete;
    const lines = new TextDecoder().decode(bytes.subarray(0, complete)).split('\n').filter(Boolean);
    const titleBefore = this.transcript.customTitle;
    const isSubagents = isSubagentTranscript(this.file);
    for (const line of lines)
      this.transcript = withLine(this.transcript, parseJson(line), Date.now(), isSubagents);
    if (this.transcript.customTitle !== titleBefore) this.titleReadAfter = start;
    return lines.length > 0;
  }
}

import { JsonlFollower } from '../../../system/jsonl';
import { EMPTY_TRANSCRIPT, withLine, type Transcript } from './transcript';
import { isSubagentTranscript } from './transcript-path';

/** The most that is read at once. Transcripts reach hundreds of MB. */
const WINDOW_BYTES = 256 * 1024;

/** Follows one transcript, reading only what was added. */
export class TranscriptTail {
  transcript: Transcript = EMPTY_TRANSCRIPT;
  /** Where the last read that held a title from /rename began. */
  titleReadAfter = -1;
  private readonly lines: JsonlFollower;

  /** `onSkip` is called for each part of the file that was skipped because there was too much to read. */
  constructor(
    readonly file: string,
    private readonly onSkip?: (start: number, end: number) => void,
  ) {
    this.lines = new JsonlFollower(file);
    this.catchUp();
  }

  /** Where the first unread line begins. */
  get offset(): number {
    return this.lines.offset;
  }

  /** True when there was something new. */
  catchUp(): boolean {
    if (!this.lines.checkSize()) return false;
    const { offset, size } = this.lines;
    const start = Math.max(offset, size - WINDOW_BYTES);
    if (start > offset) {
      this.onSkip?.(offset, start);
      // The user may have answered in the part that is skipped.
      this.transcript = { ...this.transcript, progress: undefined, needsRereading: true };
    }
    const lines = this.lines.readLines(start);
    const titleBefore = this.transcript.customTitle;
    const isSubagents = isSubagentTranscript(this.file);
    for (const line of lines) this.transcript = withLine(this.transcript, line, Date.now(), isSubagents);
    if (this.transcript.customTitle !== titleBefore) this.titleReadAfter = start;
    return lines.length > 0;
  }
}

// Each message is one line of JSON. A mark sets it apart from whatever a login prints.
import { parseJson } from '../../system/files';
import { ProtocolViolation, LIMITS } from './limits';

export const MARK = '@ccperch ';

/** The line starts with a line break, in case the text before it ended without one. */
export const encodeMessage = (message: object | number): string => `\n${MARK}${JSON.stringify(message)}\n`;

/** Finds our messages in text that comes in pieces. */
export class LineReader {
  private unfinished = '';

  /** `inspect` sees each message before it is parsed, and may throw a ProtocolViolation. */
  constructor(private readonly inspect?: (json: string) => void) {}

  /**
   * Returns the messages that `text` completes, with undefined for one that is not JSON. May throw a
   * ProtocolViolation.
   */
  push(text: string): unknown[] {
    const [first = '', ...others] = text.split('\n');
    const lines = [this.unfinished + first, ...others];
    if (lines.some((line) => line.length > LIMITS.line))
      throw new ProtocolViolation('a line that is too long');
    this.unfinished = lines.pop() ?? '';
    const messages = lines.filter((line) => line.startsWith(MARK)).map((line) => line.slice(MARK.length));
    for (const json of messages) this.inspect?.(json);
    return messages.map((json) => parseJson(json));
  }
}

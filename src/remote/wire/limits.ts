// What a host may send. docs/how-remotes-work.md states these limits.
import { MOST_ENDED, MOST_ITEMS_IN_ROW } from '../../model/session';

export const LIMITS = {
  /** In characters. It leaves room for a whole request, with its escapes. */
  line: 4_000_000,
  rows: 200,
  /** Of each kind of item in a row: requests, subagents, alert causes. */
  itemsInRow: MOST_ITEMS_IN_ROW,
  ended: MOST_ENDED,
  limits: 20,
  trafficWindowMs: 10_000,
  linesInWindow: 5000,
  charactersInWindow: 32_000_000,
  /** JSON values. Once parsed, each takes far more memory than the one or two characters in which it can be sent. */
  valuesInWindow: 1_000_000,
  nesting: 32,
  /** This applies once to prompts, and once to all other alerts together. */
  alertsInMinute: 60,
};

/** The other side broke the rules. The message completes "it sent …". */
export class ProtocolViolation extends Error {}

/**
 * Counts all that a host sends, whether or not it is our messages. Past a limit, its methods throw a
 * ProtocolViolation.
 */
export class TrafficMeter {
  private window = { began: -Infinity, lines: 0, characters: 0, values: 0 };

  count(text: string, now: number): void {
    if (now - this.window.began >= LIMITS.trafficWindowMs)
      this.window = { began: now, lines: 0, characters: 0, values: 0 };
    this.window.lines += text.split('\n').length - 1;
    this.window.characters += text.length;
    if (this.window.lines > LIMITS.linesInWindow || this.window.characters > LIMITS.charactersInWindow)
      throw new ProtocolViolation('too much, too fast');
  }

  /** Counts values by the punctuation outside strings, because parsing is the cost that this limit guards against. */
  countValues(json: string): void {
    let [depth, isInString] = [0, false];
    for (let index = 0; index < json.length; index++) {
      const character = json.charAt(index);
      if (character === '\\') index++;
      else if (character === '"') isInString = !isInString;
      else if (isInString) continue;
      else if (']}'.includes(character)) depth--;
      else if ('[{'.includes(character) && ++depth > LIMITS.nesting)
        throw new ProtocolViolation('data nested too deep');
      else if ('[{,'.includes(character) && ++this.window.values > LIMITS.valuesInWindow)
        throw new ProtocolViolation('too much, too fast');
    }
  }
}

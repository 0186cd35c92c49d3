// The one line of an agent's Markdown reply that tells the user most.
import { findClosingQuestion } from './closing-question';
import { extractProse, type ProseLine } from './prose';
import { publicProse } from './secrets';

export interface ReplySummary {
  line: string;
  isQuestion: boolean;
}

const CLOSING_MARK = /[.!?:;,…\u3002\uff01\uff1f]["')]*$/;

/** The lines are joined into one, so a line that ends without punctuation, such as a list item, gets a separator. */
function withClosingMark({ kind, text }: ProseLine): string {
  if (CLOSING_MARK.test(text)) return text;
  return kind === 'heading' ? `${text}:` : `${text} ·`;
}

/** A heading at the top, such as `Summary`, is left out. */
function joinStatements(lines: readonly ProseLine[]): string {
  const first = lines.findIndex(({ kind }) => kind !== 'heading');
  return lines
    .slice(Math.max(0, first))
    .map((line, index, kept) => (index < kept.length - 1 ? withClosingMark(line) : line.text))
    .join(' ');
}

/**
 * Gives the reply's closing question, or else its start. The start runs past the first sentence, because "Done." may
 * be followed by "However".
 */
export function summaryOf(reply: string): ReplySummary | undefined {
  const lines = extractProse(reply);
  const question = findClosingQuestion(lines);
  const text = question ?? joinStatements(lines);
  return text ? { line: publicProse(text), isQuestion: question !== undefined } : undefined;
}

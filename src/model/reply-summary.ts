// The one line of an agent's Markdown reply that tells the user most.
import { closingQuestionIn } from './closing-question';
import { proseOf, type ProseLine } from './prose';
import { publicProse } from './secrets';

export interface ReplySummary {
  line: string;
  isQuestion: boolean;
}

const CLOSING_MARK = /[.!?:;,…\u3002\uff01\uff1f]["')]*$/;

/** Where only a line break parted two statements, as between the items of a list, a mark stands in for it. */
function closed({ kind, text }: ProseLine): string {
  if (CLOSING_MARK.test(text)) return text;
  return kind === 'heading' ? `${text}:` : `${text} ·`;
}

/** A heading at the top, such as `Summary`, is left out. */
function runOn(lines: readonly ProseLine[]): string {
  const first = lines.findIndex(({ kind }) => kind !== 'heading');
  return lines
    .slice(Math.max(0, first))
    .map((line, index, kept) => (index < kept.length - 1 ? closed(line) : line.text))
    .join(' ');
}

/** From its closing question on, or else from its start: "Done." may well be followed by "However". */
export function summaryOf(reply: string): ReplySummary | undefined {
  const lines = proseOf(reply);
  const question = closingQuestionIn(lines);
  const text = question ?? runOn(lines);
  return text ? { line: publicProse(text), isQuestion: question !== undefined } : undefined;
}

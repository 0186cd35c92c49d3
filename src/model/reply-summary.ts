// Picks the one line of an agent's Markdown reply that tells the user most: a question that the reply leaves for the
// user, as opposed to a rhetorical one, or else the reply's start.
import { extractProse, type ProseLine } from './prose';
import { publicProse } from './secrets';

/** Matches the gap between two sentences, unless an aside such as `(y/n)` follows. */
const SENTENCE_GAP = /(?<=[.!?]["')]?) +(?!\([^()]*\)$)|(?<=[\u3002\uff01\uff1f])(?![\s"')]|$)/;
const QUESTION = /[?\uff1f]["')]*( \([^()]*\))?$/;

/** Matches a question that only the user can answer, whatever follows it. */
const FOR_THE_USER =
  /\b((should|shall|can|may) (I|we)|(do|would|did|can|could|will|are|have) you|want me)\b|^(so,? )?which\b/i;
const OPTION = /^((option|approach|choice) (1|A)\b|A ?[:.)–—])/i;
const ADVICE_OR_INVITATION =
  /\b(recommend\w*|suggest\w*|I(['’]d| would| lean| prefer| can| could)|my (pick|vote|preference)|if (so|not|you)|otherwise|either|let me know|tell me|just say|say the word|your call|up to you|once you)\b/i;
const OWN_ANSWER =
  /^(yes|no|nope|because|not really|probably( not)?|it turns out|turns out)([,.:!]| [—–-]|$)|^because /i;
/** A heading that starts like this only introduces its section. */
const TOPIC = /^(what|why|how)\b/i;
/** With more sentences than this after a question, the reply has moved on to something else. List items don't count. */
const MOST_REMARKS = 4;
/** When more characters than this come before the question on its line, they are left out. */
const LONGEST_LEAD_IN = 80;

interface Sentence {
  text: string;
  line: ProseLine;
}

function awaitsAnswer({ text, line }: Sentence, following: readonly Sentence[]): boolean {
  const [next] = following;
  if (!next || OPTION.test(next.text)) return true;
  const remarks = following.filter((each) => each.line.kind === 'text');
  if (remarks.length > MOST_REMARKS || OWN_ANSWER.test(remarks[0]?.text ?? '')) return false;
  if (FOR_THE_USER.test(text)) return true;
  if (line.kind === 'heading' && TOPIC.test(text)) return false;

  const isFollowedByList = line.kind !== 'item' && remarks.length === 0;
  return isFollowedByList || ADVICE_OR_INVITATION.test((remarks[0] ?? next).text);
}

/** The reply's last question, unless more than options and a recommendation follow it. */
function findClosingQuestion(lines: readonly ProseLine[]): string | undefined {
  const sentences = lines.flatMap((line) => line.text.split(SENTENCE_GAP).map((text) => ({ text, line })));
  const index = sentences.findLastIndex(({ text }) => QUESTION.test(text));
  const question = sentences[index];
  if (!question || !awaitsAnswer(question, sentences.slice(index + 1))) return undefined;
  const start = question.line.text.lastIndexOf(question.text);
  return question.line.text.slice(start > LONGEST_LEAD_IN ? start : 0);
}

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

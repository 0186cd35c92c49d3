// The words that the pane and `show` use for a turn. They state the record, and pass no verdict on the work.
import { plural } from './text';
import type { Call, ChangedFile, Outcome, Step, TurnRecord } from './turn';

export const SHELL_CHANGES_NOTE = 'Changes made by commands are not listed.';

const OUTCOME_WORDS: Record<Outcome, string> = {
  succeeded: '',
  failed: 'failed',
  refused: 'refused',
  stopped: 'stopped',
  running: 'running',
  waiting: 'waiting',
  unknown: 'end not recorded',
};

export const MISSING_OUTPUT_NOTES: Record<NonNullable<Call['missingOutput']>, string> = {
  start: 'Earlier output is not shown.',
  end: 'The end of this output was not recorded. This is from its middle.',
  all: 'The output is left out, because the turn is so large.',
};

export const commandsIn = (steps: readonly Step[]): Call[] =>
  steps.filter((step): step is Call => step.type === 'call' && step.kind === 'command');

/** True for a call that simply worked. Any other call is shown by itself, and so is a plan. */
export const isRoutine = ({ kind, outcome, hasTimedOut }: Call): boolean =>
  outcome === 'succeeded' && !hasTimedOut && kind !== 'plan';

const PLAN_OUTCOME_WORDS = { ...OUTCOME_WORDS, succeeded: 'approved', refused: 'sent back' };

/** Such as `exit 1` or `timed out, running`. It is empty for a routine call. */
export function describeOutcome({ kind, outcome, exitCode, hasTimedOut }: Call): string {
  if (kind === 'plan') return PLAN_OUTCOME_WORDS[outcome];
  const words = outcome === 'failed' && exitCode !== undefined ? `exit ${exitCode}` : OUTCOME_WORDS[outcome];
  return hasTimedOut ? `timed out, ${words || 'then finished'}` : words;
}

/** Such as `+41 −19`. */
export function describeLineCounts(files: readonly ChangedFile[]): string {
  const total = (side: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[side], 0);
  const [added, removed] = [total('added'), total('removed')];
  return [added > 0 && `+${added}`, removed > 0 && `−${removed}`].filter(Boolean).join(' ');
}

/** Such as `new` or `from old.js`. It is empty for a file that was only edited. */
export const describeChange = ({ change, movedFrom }: ChangedFile): string =>
  change === 'edited' ? (movedFrom ? `from ${movedFrom}` : '') : change;

export const describeLinesLeftOut = ({ linesLeftOut }: ChangedFile): string =>
  `${plural(linesLeftOut, 'more line')} of this diff left out, because the turn is so large.`;

/** Such as `2 files +41 −19 · 6 commands, 1 failed`. It is empty for a turn with no edit and no command. */
export function summarizeTurn({ steps, files }: TurnRecord): string {
  const commands = commandsIn(steps);
  const counts = new Map<string, number>();
  for (const { outcome, hasTimedOut } of commands) {
    const word = hasTimedOut && outcome !== 'failed' ? 'timed out' : OUTCOME_WORDS[outcome];
    const words = word === OUTCOME_WORDS.unknown ? 'with no end recorded' : word;
    if (words) counts.set(words, (counts.get(words) ?? 0) + 1);
  }
  const outcomes = [...counts].map(([words, count]) => `${count} ${words}`);
  return [
    files.length > 0 && `${plural(files.length, 'file')} ${describeLineCounts(files)}`.trim(),
    commands.length > 0 && [plural(commands.length, 'command'), ...outcomes].join(', '),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Such as `Read 4 files, ran 2 commands`. A file that was read twice counts once. */
export function summarizeCalls(calls: readonly Call[]): string {
  const ofKind = (kind: Call['kind']): Call[] => calls.filter((call) => call.kind === kind);
  const counts: [string, number, string][] = [
    ['read', new Set(ofKind('read').map(({ subject }) => subject)).size, 'file'],
    ['searched', ofKind('search').length, 'time'],
    ['made', ofKind('edit').length, 'edit'],
    ['ran', ofKind('command').length, 'command'],
    ['used', ofKind('other').length, 'tool'],
  ];
  const line = counts
    .filter(([, count]) => count > 0)
    .map(([verb, count, noun]) => `${verb} ${plural(count, noun)}`)
    .join(', ');
  return line.charAt(0).toUpperCase() + line.slice(1);
}

// A turn as lines for a terminal. As in a request, whatever the session wrote stands behind a bar.
import { agentOf } from '../../agents/list';
import type { Session } from '../../model/session';
import type { Call, ChangedFile, Step, Turn } from '../../model/turn';
import {
  commandsIn,
  describeChange,
  describeLineCounts,
  describeLinesLeftOut,
  describeOutcome,
  isRoutine,
  MISSING_OUTPUT_NOTES,
  SHELL_CHANGES_NOTE,
  summarizeCalls,
  summarizeTurn,
} from '../../model/turn-wording';
import { labelInWords } from '../../model/wording';
import { colors } from '../output';
import { behindBar, diffLines, headerLines, paragraphs, withCodeSpeltOut } from './show-text';

/** What was said, and one line that counts the rest. `isWhole` adds each call and each file's diff. */
export function turnLines(session: Session, turn: Turn, isWhole: boolean): string[] {
  const { prompt, steps, files, leftOut, error } = turn;
  const { name } = agentOf(session);
  const subagents = session.agents.map(({ type }) => type ?? 'subagent').join(', ');
  const isWorking = session.status === 'thinking' || session.status === 'tool';
  const isSilent =
    !steps.some(({ type }) => type === 'agent') && !error && !isWorking && leftOut.length === 0;
  const summary = summarizeTurn(turn);
  return paragraphs([
    headerLines(session),
    prompt && ['You said:', ...behindBar(prompt, colors.dim)],
    leftOut,
    ...stepParagraphs(isWhole ? steps : steps.filter(({ type }) => type !== 'call'), name),
    error && [`${session.label}:`, ...behindBar(error, colors.red)],
    isWorking && [
      `Now: ${labelInWords(session.label)}`,
      ...(session.detail ? behindBar(session.detail) : []),
    ],
    isWorking && subagents && [`Subagents: ${subagents}`],
    isSilent && [`${name} has said nothing${prompt ? ' since' : ' yet'}.`],
    ...(isWhole ? files.map(fileLines) : []),
    isWhole && commandsIn(steps).length > 0 && [SHELL_CHANGES_NOTE],
    summary && [colors.bold(summary)],
  ]);
}

const isFolded = (step?: Step): boolean =>
  step?.type === 'call' && step.kind !== 'command' && isRoutine(step);

/** Reads, searches and edits that simply worked are counted in one line. */
function stepParagraphs(steps: readonly Step[], agentName: string): string[][] {
  let folded: Call[] = [];
  return steps.map((step, index) => {
    if (step.type === 'agent') return [`${agentName} said:`, ...behindBar(withCodeSpeltOut(step.text))];
    if (step.type !== 'call')
      return [step.type === 'user' ? 'You said:' : 'Then:', ...behindBar(step.text, colors.dim)];
    if (!isFolded(step)) return callLines(step);
    folded.push(step);
    if (isFolded(steps[index + 1])) return [];
    const line = colors.dim(summarizeCalls(folded));
    folded = [];
    return [line];
  });
}

/** The outcome stands outside the bar, where no command or output can imitate it. */
function callLines(call: Call): string[] {
  const { kind, subject, subagent, outcome, output, missingOutput } = call;
  const what = `${kind === 'command' ? 'Command' : 'Tool'}${subagent ? ' of a subagent' : ''}`;
  const heading = `${[what, describeOutcome(call)].filter(Boolean).join(', ')}:`;
  return [
    outcome === 'failed' ? colors.red(heading) : heading,
    ...(subagent ? behindBar(subagent, colors.dim) : []),
    ...behindBar(subject, colors.bold, kind === 'command' ? '$' : '│'),
    ...(missingOutput ? [colors.dim(MISSING_OUTPUT_NOTES[missingOutput])] : []),
    ...(output ? behindBar(output, colors.dim) : []),
  ];
}

function fileLines(file: ChangedFile): string[] {
  const heading = [file.path, describeChange(file), describeLineCounts([file])].filter(Boolean).join('  ');
  return [
    'Changed:',
    ...behindBar(heading, colors.bold),
    ...diffLines(file.lines),
    ...(file.linesLeftOut > 0 ? [describeLinesLeftOut(file)] : []),
  ];
}

// Makes a turn's record from what an agent's reader found: in order, harmless to show, and of a limited size.
import { MOST_DIFF_LINES } from '../../model/request';
import { plural, printable, printableBlock, printableProse, proseLine } from '../../model/text';
import { MOST_FILES, MOST_STEPS, type ChangedFile, type Step, type TurnRecord } from '../../model/turn';
import { isRoutine } from '../../model/turn-wording';
import { ChangedFiles, type Edit } from './changed-files';
import { cut, mapInSlices, relativePath } from './reading';

// These sizes are in characters of JSON. Together they fit in one line from a host.
const MOST_FOR_STEPS = 1_400_000;
const MOST_FOR_OUTPUTS = 900_000;
const MOST_FOR_FILE_NAMES = 300_000;
const MOST_FOR_DIFFS = 1_100_000;

const LONGEST_MESSAGE = 200_000;
const LONGEST_COMMAND = 4000;
const LONGEST_DIFF_LINE = 2000;

/** A step as the agent recorded it, and the edits that it made. */
export interface FoundStep {
  at: number;
  step: Step;
  edits?: Edit[];
  /** When the edits were made, which can be long after the call if it waited at a dialog. */
  editedAt?: number;
}

export interface FoundTurn {
  /** Names the turn's first line, if that was read. */
  id?: string;
  prompt?: string;
  /** Those with the same time are in the order in which they happened. */
  steps: FoundStep[];
  /** The turn begins before the part of a transcript that was read. */
  isCut: boolean;
}

export async function buildTurn(
  { id = '', prompt, steps, isCut }: FoundTurn,
  cwd: string,
): Promise<TurnRecord> {
  // The pane tells steps apart by their ids, and a transcript can repeat a line.
  const ids = new Set<string>();
  const inOrder = steps
    .filter(({ step }) => !ids.has(step.id) && ids.add(step.id))
    .sort((a, b) => a.at - b.at);
  const changed = new ChangedFiles();
  const inOrderOfEditing = inOrder.toSorted((a, b) => (a.editedAt ?? a.at) - (b.editedAt ?? b.at));
  await mapInSlices(
    inOrderOfEditing.flatMap(({ edits = [] }) => edits),
    (edit) => changed.add(edit),
  );
  const allFiles = (await mapInSlices(changed.histories, (file) => file.netChange())).filter(
    (file) => !!file,
  );
  const shownSteps = await fitSteps(inOrder.map(({ step }) => step));
  const files = await fitFiles(allFiles, cwd);

  const [stepsLeftOut, filesLeftOut] = [inOrder.length - shownSteps.length, allFiles.length - files.length];
  const leftOut = [
    isCut && 'This turn is too long to read whole. Its start is left out, with the edits made there.',
    stepsLeftOut > 0 && `Left out, and not counted: this turn's first ${plural(stepsLeftOut, 'step')}.`,
    filesLeftOut > 0 && `Left out, and not counted: ${plural(filesLeftOut, 'more changed file')}.`,
  ].filter((sentence) => sentence !== false);
  return { id: asId(id), prompt: prompt ? proseLine(prompt) : null, steps: shownSteps, files, leftOut };
}

/** Returns a function that says whether one more value fits. Once a value hasn't, none does. */
function allowance(characters: number): (value: unknown) => boolean {
  return (value) => characters >= 0 && (characters -= JSON.stringify(value).length + 1) >= 0;
}

const asId = (text: string): string => text.replace(/[^ -~]/g, '?').slice(-200) || '?';

function harmless(step: Step): Step {
  const id = asId(step.id);
  if (step.type === 'event') return { ...step, id, text: proseLine(step.text) };
  if (step.type !== 'call') return { ...step, id, text: printableProse(cut(step.text, LONGEST_MESSAGE)) };
  const subject = printableBlock(cut(step.subject, LONGEST_COMMAND, ' '));
  return { ...step, id, subject, subagent: step.subagent && proseLine(step.subagent) };
}

/** Keeps the newest steps. The output of what went wrong is kept before the output of what worked. */
async function fitSteps(all: Step[]): Promise<Step[]> {
  const [fitsStep, fitsOutput] = [allowance(MOST_FOR_STEPS), allowance(MOST_FOR_OUTPUTS)];
  const fitted = await mapInSlices(all.slice(-MOST_STEPS).reverse(), (found) => {
    const step = harmless(found);
    return fitsStep({ ...step, output: '', missingOutput: 'start' }) ? [step] : [];
  });
  const newestFirst = fitted.flat();
  const calls = newestFirst.filter((step) => step.type === 'call');
  for (const call of calls.sort((a, b) => Number(isRoutine(a)) - Number(isRoutine(b))))
    if (call.output && !fitsOutput(call.output)) Object.assign(call, { output: '', missingOutput: 'all' });
  return newestFirst.reverse();
}

/** Short diffs are fitted first, so that one generated file doesn't crowd out the rest. */
async function fitFiles(all: ChangedFile[], cwd: string): Promise<ChangedFile[]> {
  const [fitsName, fitsLine] = [allowance(MOST_FOR_FILE_NAMES), allowance(MOST_FOR_DIFFS)];
  const name = (file: string): string => printable(relativePath(cwd, file));
  const files = all
    .slice(0, MOST_FILES)
    .map((file) => ({ ...file, path: name(file.path), movedFrom: file.movedFrom && name(file.movedFrom) }))
    .filter((file) => fitsName({ ...file, lines: [] }));
  let lineCount = 0;
  for (const file of files.toSorted((a, b) => a.lines.length - b.lines.length)) {
    const fitted = await mapInSlices(file.lines.slice(0, MOST_DIFF_LINES - lineCount), (found) => {
      const line = {
        ...found,
        text: printableBlock(cut(found.text.replace(/\r$/, ''), LONGEST_DIFF_LINE, ' ')),
      };
      return fitsLine(line) ? [line] : [];
    });
    const lines = fitted.flat();
    Object.assign(file, { lines, linesLeftOut: file.lines.length - lines.length });
    lineCount += lines.length;
  }
  return files;
}

// What a tool call would do, laid out for reading. Every field of its input is shown, because an answer approves all.
import path from 'node:path';
import { diffOf } from '../../../model/diff';
import { MOST_DIFF_LINES, type FullRequest, type Question, type RequestPart } from '../../../model/request';
import { printable, printableBlock, printableProse } from '../../../model/text';
import { withTilde } from '../../../system/paths';
import { planOf } from '../formats/decision';
import { EDITING_TOOLS, realPathOf, textOf, type Target } from '../formats/target';
import { ELICITATION_PREFIX, fieldOf, listAt, textAt, type Asked } from '../formats/tool-input';
import { changeOf, FIELDS_OF_CHANGE } from './file-change';

export interface Effect extends Pick<FullRequest, 'heading' | 'parts' | 'questions' | 'warnings'> {
  /** A sentence for the user on why the effect can't be previewed. Absent when it can be. */
  whyNoPreview?: string;
}

/** `shownFields` are the fields of the input that the heading and the parts already show. */
type Layout = Pick<Effect, 'heading'> & Partial<Effect> & { shownFields?: string[] };

const COMMAND_TOOLS = ['Bash', 'PowerShell', 'Monitor'];

const SCRIPT_HAS_CHANGED: Effect = {
  heading: 'Run a workflow',
  parts: [],
  questions: [],
  warnings: [],
  whyNoPreview: 'Its script has changed on disk, and Claude Code would run the old one.',
};

const part = (type: 'note' | 'code' | 'markdown', text?: string): RequestPart[] =>
  text ? [{ type, text: (type === 'code' ? printableBlock : printableProse)(text) }] : [];

/** `hasChanged` is true if the file that the call is about has changed since Claude asked. */
export async function effectOf(
  asked: Asked,
  target: Target | undefined,
  project: string,
  hasChanged: boolean,
): Promise<Effect> {
  // An edit or a plan uses its file as it is when approved, so the present file can be shown. A workflow runs the
  // script that was read when Claude asked, so showing a changed script would mislead.
  if (hasChanged && asked.tool === 'Workflow') return SCRIPT_HAS_CHANGED;
  const {
    heading,
    parts = [],
    questions = [],
    warnings = [],
    shownFields = [],
    whyNoPreview,
  } = await layoutOf(asked, target, project);
  // A plan's file is Claude Code's own, and never in the project, so its path gets no warning.
  const onPath =
    target && asked.tool !== 'ExitPlanMode'
      ? await warningsOnPath(target.file, target.realFile, project)
      : [];
  return {
    heading: printable(heading),
    parts: [...parts, ...part('code', otherFields(asked.input, shownFields))],
    questions,
    warnings: [...onPath, ...warnings].map(printable),
    whyNoPreview,
  };
}

async function layoutOf(asked: Asked, target: Target | undefined, project: string): Promise<Layout> {
  const { tool, input, cwd = project } = asked;
  if (EDITING_TOOLS.includes(tool)) return editLayout(asked, target);
  if (COMMAND_TOOLS.includes(tool) && textAt(input, 'command')) return commandLayout(input, cwd, project);
  if (tool.startsWith(ELICITATION_PREFIX)) {
    const heading = `${tool.slice(ELICITATION_PREFIX.length)} asks`;
    return { heading, parts: part('note', textAt(input, 'question')), shownFields: ['question'] };
  }
  if (tool === 'AskUserQuestion')
    return {
      heading: 'Answer Claude',
      questions: listAt(input, 'questions').map(questionOf),
      shownFields: ['questions'],
    };
  if (tool === 'ExitPlanMode') {
    const parts = part('markdown', planOf(asked, target));
    const whyNoPreview = parts.length > 0 ? undefined : "The plan's text can't be read here.";
    return { heading: 'Approve a plan', parts, whyNoPreview, shownFields: ['plan', 'planFilePath'] };
  }
  if (tool === 'Workflow') return workflowLayout(input, target, cwd);
  if (tool === 'Read' && target)
    return { heading: `Read ${withTilde(target.realFile)}`, shownFields: ['file_path'] };
  // An address can be written to look like another site's, so the heading names the host that it really leads to.
  const url = tool === 'WebFetch' ? (textAt(input, 'url') ?? '') : '';
  if (URL.canParse(url)) return { heading: `Fetch a page from ${new URL(url).host}` };
  const warnings =
    tool === 'Skill' ? ["Claude may follow the skill's instructions, and use its code and files."] : [];
  return { heading: `Use ${tool} in ${withTilde(cwd)}`, warnings };
}

async function commandLayout(input: unknown, cwd: string, project: string): Promise<Layout> {
  const leavesSandbox = fieldOf(input, 'dangerouslyDisableSandbox') === true;
  return {
    heading: `Run a command in ${withTilde(cwd)}`,
    parts: [...part('note', textAt(input, 'description')), ...part('code', textAt(input, 'command'))],
    warnings: [
      ...(await warningsOnPath(cwd, await realPathOf(cwd), project)),
      ...(leavesSandbox
        ? ['It runs outside the sandbox, with all your access to files and the network.']
        : []),
    ],
    shownFields: ['command', 'description', ...(leavesSandbox ? ['dangerouslyDisableSandbox'] : [])],
  };
}

function workflowLayout(input: unknown, target: Target | undefined, cwd: string): Layout {
  const script = target ? textOf(target) : textAt(input, 'script');
  return {
    heading: `Run a workflow in ${withTilde(cwd)}`,
    parts: part('code', script),
    warnings: [
      'A workflow can run many subagents at once, which uses a lot of tokens and counts against your usage limit.',
    ],
    whyNoPreview: script ? undefined : "The workflow's script can't be read here.",
    shownFields: target ? [] : ['script'],
  };
}

async function editLayout(asked: Asked, target?: Target): Promise<Layout> {
  const file = target ? withTilde(target.realFile) : 'a file';
  const change = target && (await changeOf(asked, target));
  if (!change)
    return {
      heading: `Change ${file}`,
      whyNoPreview: "ccperch can't work out what this would do to the file.",
    };

  const { verb, before, after, place, lostBytes } = change;
  const [heading, lines] = [`${verb} ${file}`, await diffOf(before, after)];
  const warnings = lostBytes
    ? [`It replaces the whole file. The ${sizeInWords(lostBytes)} there now will be lost.`]
    : [];
  if (!lines || lines.length > MOST_DIFF_LINES)
    return {
      heading,
      warnings,
      whyNoPreview: 'The change is too large to show here.',
      shownFields: FIELDS_OF_CHANGE,
    };

  const diff: RequestPart[] =
    lines.length > 0
      ? [{ type: 'diff', lines: lines.map((line) => ({ ...line, text: printableBlock(line.text) })) }]
      : part('note', after === '' ? 'It will be empty.' : 'No line changes.');
  return { heading, parts: [...part('note', place), ...diff], warnings, shownFields: FIELDS_OF_CHANGE };
}

function sizeInWords(bytes: number): string {
  if (bytes < 1000) return `${bytes} bytes`;
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

const questionOf = (question: unknown): Question => ({
  text: printableProse([textAt(question, 'header'), textAt(question, 'question')].filter(Boolean).join(': ')),
  options: listAt(question, 'options').map((option) => ({
    label: printable(textAt(option, 'label') ?? ''),
    description: printableProse(
      [textAt(option, 'description'), textAt(option, 'preview')].filter(Boolean).join('\n'),
    ),
  })),
  allowsSeveral: fieldOf(question, 'multiSelect') === true,
});

const isWithin = (folder: string, file: string): boolean => `${file}/`.startsWith(path.join(folder, '/'));

/** Warns of a path that leads through a link, or lies outside the project. */
async function warningsOnPath(file: string, realFile: string, project: string): Promise<string[]> {
  const realProject = await realPathOf(project || '/');
  const isOutside = !isWithin(realProject, realFile);
  // A link above the project affects all its files alike, and needs no warning.
  const expected = isWithin(project, file) ? path.join(realProject, path.relative(project, file)) : file;
  const outside = `outside the project, ${withTilde(realProject)}`;
  const [shown, realShown] = [withTilde(file), withTilde(realFile)];
  if (realFile !== expected)
    return [`${shown} leads through a link to ${realShown}${isOutside ? `, which is ${outside}` : ''}.`];
  return isOutside ? [`${realShown} is ${outside}.`] : [];
}

/** Indenting grows with the depth, so a deeper value stays on one line. */
const DEEPEST_INDENTED = 5;

const isShallow = (value: unknown, depth = DEEPEST_INDENTED): boolean =>
  typeof value !== 'object' ||
  value === null ||
  (depth > 0 && Object.values(value).every((inner) => isShallow(inner, depth - 1)));

/**
 * The input's fields that are not shown elsewhere, as `name: value`. Text keeps its line breaks, which JSON would
 * escape.
 */
function otherFields(input: unknown, shownFields: readonly string[]): string | undefined {
  if (typeof input !== 'object' || input === null) return JSON.stringify(input);
  return Object.entries(input as Record<string, unknown>)
    .filter(([name]) => !shownFields.includes(name))
    .map(([name, value]) => {
      const text = typeof value === 'string' ? value : JSON.stringify(value, null, isShallow(value) ? 2 : 0);
      // Indented, so that no line of a value can pass for another field.
      return `${name}: ${text}`.replaceAll('\n', '\n  ');
    })
    .join('\n');
}

// What a call would do, laid out for reading. Every field of its input shows, because an answer approves them all.
import { planOf, type Asked } from '../formats/decision';
import { EDITING_TOOLS, realPathOf, textOf, type Target } from '../formats/target';
import { ELICITATION_PREFIX, fieldOf, listAt, textAt } from '../formats/tool-input';
import { diffOf } from '../../../model/diff';
import { MOST_DIFF_LINES, type FullRequest, type Question, type RequestPart } from '../../../model/request';
import { printable, printableBlock, printableProse } from '../../../model/text';
import { withTilde } from '../../../system/paths';
import { changeOf, FIELDS_OF_CHANGE } from './file-change';
import { otherFields } from './other-fields';
import { warningsOnPath } from './path-warnings';

export interface Effect extends Pick<FullRequest, 'heading' | 'parts' | 'questions' | 'warnings'> {
  /** Set when the effect can't be shown, and says so. */
  whyUnknown?: string;
}

/** `shownFields` are those of the input that the rest accounts for. */
type Layout = Pick<Effect, 'heading'> & Partial<Effect> & { shownFields?: string[] };

const COMMAND_TOOLS = ['Bash', 'PowerShell', 'Monitor'];

const SCRIPT_HAS_CHANGED: Effect = {
  heading: 'Run a workflow',
  parts: [],
  questions: [],
  warnings: [],
  whyUnknown: 'Its script has changed on disk, and Claude Code would run the old one.',
};

const part = (type: 'note' | 'code' | 'markdown', text?: string): RequestPart[] =>
  text ? [{ type, text: (type === 'code' ? printableBlock : printableProse)(text) }] : [];

/** `hasChanged`: its file is no longer as it was when the request was asked. */
export async function effectOf(
  asked: Asked,
  target: Target | undefined,
  project: string,
  hasChanged: boolean,
): Promise<Effect> {
  // Edits and plans go by their file as it is at the approval. A workflow runs the script that was read at the asking.
  if (hasChanged && asked.tool === 'Workflow') return SCRIPT_HAS_CHANGED;
  const {
    heading,
    parts = [],
    questions = [],
    warnings = [],
    shownFields = [],
    whyUnknown,
  } = await layoutOf(asked, target, project);
  // A plan's file is Claude Code's own, and never in the project.
  const onPath =
    target && asked.tool !== 'ExitPlanMode'
      ? await warningsOnPath(target.file, target.realFile, project)
      : [];
  return {
    heading: printable(heading),
    parts: [...parts, ...part('code', otherFields(asked.input, shownFields))],
    questions,
    warnings: [...onPath, ...warnings].map(printable),
    whyUnknown,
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
    const whyUnknown = parts.length > 0 ? undefined : "The plan's text can't be read here.";
    return { heading: 'Approve a plan', parts, whyUnknown, shownFields: ['plan', 'planFilePath'] };
  }
  if (tool === 'Workflow') return workflowLayout(input, target, cwd);
  if (tool === 'Read' && target)
    return { heading: `Read ${withTilde(target.realFile)}`, shownFields: ['file_path'] };
  // The host is not always what an address seems to start with.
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
    whyUnknown: script ? undefined : "The workflow's script can't be read here.",
    shownFields: target ? [] : ['script'],
  };
}

async function editLayout(asked: Asked, target?: Target): Promise<Layout> {
  const file = target ? withTilde(target.realFile) : 'a file';
  const change = target && (await changeOf(asked, target));
  if (!change)
    return {
      heading: `Change ${file}`,
      whyUnknown: "ccperch can't work out what this would do to the file.",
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
      whyUnknown: 'The change is too large to show here.',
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

// A request in full, to read. Only Codex's own dialog can answer it: a hook that waited would keep that from opening.
import path from 'node:path';
import * as v from 'valibot';
import { FullRequest, leftToTerminal, MOST_DIFF_LINES, type RequestPart } from '../../../model/request';
import { plural, printable } from '../../../model/text';
import { withTilde } from '../../../system/paths';
import { argumentIn } from '../rollout/calls';
import type { Call } from '../rollout/rollout';
import type { Approval } from './approval';
import type { FilePatch } from './patch';
import { toolInWords, type Request } from './requests';

const WHY_TERMINAL = 'Codex takes answers only in its own terminal.';

type Content = Pick<FullRequest, 'heading'> & Partial<FullRequest>;

export function fullRequestOf(request: Request): FullRequest {
  const { header, turn } = request.asker.rollout;
  const { heading, ...content } = contentOf(request);
  const bare = leftToTerminal(request.kind, heading, WHY_TERMINAL);
  const asker = header?.parent_thread_id ? (header.agent_nickname ?? 'A subagent') : null;
  // The schema spells out invisible characters, and refuses what is too long to show whole.
  const full = v.safeParse(FullRequest, { ...bare, ...content, asker, preface: turn?.reply ?? null });
  return full.success ? full.output : v.parse(FullRequest, bare);
}

function contentOf(request: Request): Content {
  if (request.kind === 'other') return { heading: 'A form is open in its terminal' };
  if (request.kind === 'plan')
    return { heading: 'Implement this plan?', parts: [{ type: 'markdown', text: request.plan }] };
  if (request.kind === 'tool')
    return approvalContent(request.approval, request.asker.rollout.turn?.calls ?? []);
  const questions = request.questions.map(({ question, options = [] }) => ({
    text: question,
    options: options.map(({ label, description = '' }) => ({ label, description })),
    allowsSeveral: false,
  }));
  return { heading: questions.length > 1 ? plural(questions.length, 'question') : 'A question', questions };
}

function approvalContent({ action, cwd }: Approval, calls: readonly Call[]): Content {
  if (action.type === 'tool') {
    const text = JSON.stringify(action.input ?? {}, null, 2);
    return {
      heading: `Use ${toolInWords(action.name)}`,
      parts: text === '{}' ? [] : [{ type: 'code', text }],
    };
  }
  if (action.type === 'typing')
    return { heading: 'Type into a running command', parts: [{ type: 'code', text: action.text }] };
  const reason: RequestPart[] = action.reason ? [{ type: 'note', text: `Reason: ${action.reason}` }] : [];
  if (action.type !== 'patch') {
    const folder = folderOf(calls, cwd);
    const heading = folder ? `Run a command in ${withTilde(folder)}` : 'Run a command';
    const warnings = action.type === 'command' ? sandboxWarnings(calls) : [];
    return { heading, warnings, parts: [...reason, { type: 'code', text: action.command }] };
  }
  const [only, ...more] = action.files;
  if (only && more.length === 0)
    return { heading: changeInWords(only, cwd), parts: [...reason, ...linesOf(only)] };
  const parts = action.files.flatMap((file): RequestPart[] => [
    { type: 'note', text: changeInWords(file, cwd) },
    ...linesOf(file),
  ]);
  return { heading: `Edit ${plural(action.files.length, 'file')}`, parts: [...reason, ...parts] };
}

const sourceOf = (calls: readonly Call[]): string => calls.map(({ input }) => input).join('\n');

/** Whether the open calls run a single command, so that their arguments must be the request's. */
const isOneCommand = (calls: readonly Call[]): boolean =>
  calls.length === 1 && sourceOf(calls).split('exec_command').length <= 2;

/** The hook doesn't say that a command asks to leave the sandbox, but its call in the rollout does. */
function sandboxWarnings(calls: readonly Call[]): string[] {
  if (!sourceOf(calls).includes('require_escalated')) return [];
  const runs = isOneCommand(calls) ? 'runs' : 'may run';
  return [`It ${runs} outside the sandbox, with all your access to files and the network.`];
}

/** The hook names the session's folder, whatever `workdir` the call gave. Undefined when that can't be read. */
function folderOf(calls: readonly Call[], cwd: string): string | undefined {
  const source = sourceOf(calls);
  if (calls.length > 0 && !source.includes('workdir')) return cwd;
  const workdir = isOneCommand(calls) ? argumentIn(source, 'workdir') : undefined;
  return workdir === undefined ? undefined : path.resolve(cwd, workdir);
}

function changeInWords({ verb, file, movedTo }: FilePatch, cwd: string): string {
  const shown = (name: string): string => printable(withTilde(path.resolve(cwd, name)));
  const change = `${verb === 'Update' ? 'Edit' : verb} ${shown(file)}`;
  return movedTo ? `${change}, and move it to ${shown(movedTo)}` : change;
}

function linesOf({ lines }: FilePatch): RequestPart[] {
  if (lines.length > MOST_DIFF_LINES)
    return [{ type: 'note', text: `${lines.length} lines, too many to show.` }];
  const shown = lines.filter(({ sign, text }, index) => index > 0 || sign !== '…' || text);
  return shown.length > 0 ? [{ type: 'diff', lines: shown }] : [];
}

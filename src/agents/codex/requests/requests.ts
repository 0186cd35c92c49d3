// What a thread waits for its user to say: an approval, the answer to a question or a form, or yes to a plan.
import * as v from 'valibot';
import type { Caption } from '../../../model/alert';
import { parseJson } from '../../../system/files';
import { lenient, maybeText, parseOrSkip } from '../../../system/lenient';
import { runningTurn, type Thread } from '../thread';
import type { Action, Approval } from './approval';
import type { PossibleForm } from './forms';
import { publicLine, publicProse } from '../../../model/secrets';

const Questions = v.object({
  questions: v.array(
    v.object({
      question: v.string(),
      options: lenient(v.array(v.object({ label: v.string(), description: maybeText }))),
    }),
  ),
});

export type Request = { id: string; at: number; asker: Thread } & (
  | { kind: 'tool'; approval: Approval }
  | ({ kind: 'question' } & v.InferOutput<typeof Questions>)
  | { kind: 'plan'; plan: string }
  /** An MCP server's form, of which we know only that it is open. */
  | { kind: 'other'; openedAt: number }
);

const idAt = (at: number): string => Math.round(at).toString(36);

/** `approvals` are those whose dialog is open. */
export function requestsOf(asker: Thread, approvals: readonly Approval[]): Request[] {
  const tools = approvals
    .filter(({ thread }) => thread === asker.id)
    .map((approval): Request => ({ kind: 'tool', id: approval.id, at: approval.at, asker, approval }));
  const questions = (runningTurn(asker)?.calls ?? [])
    .filter(({ name }) => name === 'request_user_input')
    .map(({ input, at }, index): Request => {
      const { questions = [] } = parseOrSkip(Questions, parseJson(input)) ?? {};
      return { kind: 'question', id: `${idAt(at)}-${index}`, at, asker, questions };
    });
  return [...tools, ...questions];
}

/** A terminal offers to carry out a plan as its turn ends, and not when it opens the thread later. */
export function planOffered(asker: Thread): Request[] {
  const { plan, end } = asker.rollout.turn ?? {};
  if (!plan || end?.kind !== 'done' || end.at < asker.openedAt) return [];
  return [{ kind: 'plan', id: idAt(end.at), at: end.at, asker, plan }];
}

export function formRequest({ asker, call, openedAt }: PossibleForm & { openedAt: number }): Request {
  return { kind: 'other', id: `form-${idAt(call.at)}`, at: call.at, asker, openedAt };
}

/** `mcp__shop__deploy` as `shop deploy`. */
export const toolInWords = (name: string): string => name.replace(/^mcp__(.+?)__/, '$1 ');

export function captionOf(request: Request): Caption {
  if (request.kind === 'other') return { label: 'Needs input', detail: 'A form is open in its terminal' };
  if (request.kind === 'plan')
    return { label: 'Plan to approve', detail: publicProse(/[^\s#].*/.exec(request.plan)?.[0] ?? '') };
  if (request.kind === 'question')
    return {
      label: 'Has a question',
      detail: publicProse(request.questions.map(({ question }) => question).join(' ')),
    };
  return { label: 'Needs permission', detail: publicLine(actionInWords(request.approval.action)) };
}

function actionInWords(action: Action): string {
  if (action.type === 'tool') return toolInWords(action.name);
  if (action.type === 'typing') return `Type into a running command: ${action.text.trimEnd()}`;
  if (action.type === 'patch') return action.files.map(({ verb, file }) => `${verb} ${file}`).join(', ');
  return action.command;
}

// The tool calls in a transcript, and how far each has come.
import { subjectOf } from './tool-input';
import type { TranscriptLine } from './transcript-line';

export interface TranscriptCall {
  id: string;
  /** Absent while only a later line about the call has been seen. */
  use?: { at: number; tool: string; detail?: string; messageId?: string };
  /** When the call was allowed to run, with or without a dialog. Subagents' calls and some tools leave no such line. */
  startedAt?: number;
  endedAt?: number;
  /** `declined`: the user said No in the terminal. `error`: it failed, or was denied in another way. */
  ending?: 'declined' | 'error' | 'result';
  /** `allow` or `deny`, when a hook answered its dialog. */
  hookDecision?: string;
}

const CALLS_KEPT = 128;

export function callsAfter(
  calls: readonly TranscriptCall[],
  line: TranscriptLine,
  at: number,
): readonly TranscriptCall[] {
  const updates = updatesIn(line, at, calls);
  if (updates.length === 0) return calls;
  const byId = new Map(calls.map((call) => [call.id, call]));
  for (const update of updates) byId.set(update.id, { ...update, ...byId.get(update.id) });
  return [...byId.values()].slice(-CALLS_KEPT);
}

function updatesIn(line: TranscriptLine, at: number, calls: readonly TranscriptCall[]): TranscriptCall[] {
  const update = (id: string | undefined, fields: Omit<TranscriptCall, 'id'>): TranscriptCall[] =>
    id ? [{ id, ...fields }] : [];
  const { content = [], id: messageId } = line.message ?? {};
  switch (line.type) {
    case 'call-started':
      return update(line.toolUseId, { startedAt: at });
    case 'declined-call':
      return update(line.call?.id, { endedAt: at, ending: 'declined' });
    case 'user':
      return content.flatMap(({ tool_use_id, is_error }) =>
        update(tool_use_id, { endedAt: at, ending: is_error ? 'error' : 'result' }),
      );
    case 'attachment': {
      const { type, toolUseID, decision } = line.attachment ?? {};
      return type === 'hook_permission_decision' ? update(toolUseID, { hookDecision: decision }) : [];
    }
    case 'assistant': {
      // The model speaks again only once it has every result. So earlier calls count as ended, even if we skipped their
      // oversized result lines.
      const overtaken = calls.filter(
        ({ use, endedAt }) => endedAt === undefined && use && use.messageId !== messageId,
      );
      const uses = content.filter(({ type }) => type === 'tool_use');
      return [
        ...overtaken.flatMap(({ id }) => update(id, { endedAt: at })),
        ...uses.flatMap(({ id, name = '', input }) =>
          update(id, { use: { at, tool: name, detail: subjectOf(input, line.cwd), messageId } }),
        ),
      ];
    }
    default:
      return [];
  }
}

type Request = { tool: string; detail?: string; at: number };

/** The calls of the request's tool that had not been answered when it was asked. */
export const callsPendingAt = ({ tool, at }: Request, calls: readonly TranscriptCall[]): TranscriptCall[] =>
  calls.filter((call) => call.use?.tool === tool && answeredAt(call) > at);

/**
 * Compares only the ends of two paths, because one file can be named in full, or relative to the project, the current
 * folder or the home.
 */
const endsLike = (one = '', other = ''): boolean =>
  `/${one}`.endsWith(`/${other.replace(/^(~\/|(\.\.\/)+)/, '')}`);

/**
 * The calls that a request could be about. A request has no call id, and its input can differ slightly from the
 * transcript's.
 */
export const callsAskedBy = (request: Request, calls: readonly TranscriptCall[]): TranscriptCall[] =>
  callsPendingAt(request, calls).filter(({ use }) => {
    // Claude Code adds a plan's text to the input after the model has written it, so a call with no detail matches.
    if (use?.detail === undefined) return true;
    return endsLike(use.detail, request.detail) || endsLike(request.detail, use.detail);
  });

/** When a call's dialog, if it had one, was surely gone. */
export const answeredAt = ({ startedAt, endedAt }: TranscriptCall): number =>
  startedAt ?? endedAt ?? Infinity;

// An approval that Codex asked for, as its hook left it in our folder.
import path from 'node:path';
import * as v from 'valibot';
import { readJson, statOf } from '../../../system/files';
import { maybeText, parseOrSkip } from '../../../system/lenient';
import { commandSubject, patchSubject, toolSubject } from '../rollout/subjects';
import { isScripted, runningTurn, type Thread } from '../thread';
import { parsePatch, type FilePatch } from './patch';

const Event = v.object({
  session_id: v.string(),
  /** In a subagent, its own thread. */
  agent_id: maybeText,
  turn_id: maybeText,
  cwd: v.string(),
  tool_name: v.string(),
  tool_input: v.optional(v.unknown()),
});

const Input = v.object({ command: v.string(), description: maybeText });

export type Action =
  | { type: 'command'; command: string; reason?: string }
  | { type: 'patch'; files: FilePatch[]; reason?: string }
  | { type: 'tool'; name: string; input: unknown };

export interface Approval {
  id: string;
  file: string;
  at: number;
  thread: string;
  turn?: string;
  cwd: string;
  action: Action;
}

export function readApproval(file: string): Approval | undefined {
  const [event, at] = [parseOrSkip(Event, readJson(file)), statOf(file)?.mtimeMs];
  if (!event || !at) return undefined;
  return {
    id: `${/\d+/.exec(path.basename(file))?.[0]}-${Math.round(at).toString(36)}`,
    file,
    at,
    thread: event.agent_id ?? event.session_id,
    turn: event.turn_id,
    cwd: event.cwd,
    action: actionOf(event.tool_name, event.tool_input),
  };
}

function actionOf(name: string, input: unknown): Action {
  const { command, description: reason } = parseOrSkip(Input, input) ?? {};
  if (name === 'Bash' && command) return { type: 'command', command, reason };
  const files = name === 'apply_patch' ? parsePatch(command ?? '') : [];
  return files.length > 0 ? { type: 'patch', files, reason } : { type: 'tool', name, input };
}

function subjectOf(action: Action): string {
  if (action.type === 'command') return commandSubject(action.command);
  return action.type === 'patch'
    ? patchSubject(action.files.map(({ file }) => file))
    : toolSubject(action.name);
}

/** Whether the rollout shows that it is over, or that no person was asked. */
export function isClosed({ at, turn: itsTurn, action }: Approval, { rollout }: Thread): boolean {
  const { turn, settings } = rollout;
  if (!turn) return false;
  // The hook can be ahead of the rollout.
  if (turn.id && itsTurn && turn.id !== itsTurn) return turn.beganAt > at || turn.id > itsTurn;
  if (turn.end || turn.answeredAt >= at || (settings?.approvals_reviewer ?? 'user') !== 'user') return true;
  return turn.finished.some((item) => item.at >= at && item.subject === subjectOf(action));
}

/** `codex exec` refuses without asking. */
export const mayHaveDialog = (approval: Approval, thread: Thread): boolean =>
  runningTurn(thread) !== undefined && !isScripted(thread) && !isClosed(approval, thread);

// Finds the lines of a thread's latest turn in its rollout, which is Codex's record of the thread.
// Codex starts a "task" for each prompt, and also to compact or to go on with a goal. A turn can span several tasks.
import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { lenient, maybeNumber, maybeText, parseOrSkip } from '../../../system/lenient';
import { linesBetween, linesFromEnd } from '../../../system/jsonl';
import { MOST_TURN_BYTES } from '../../turn/reading';
import { findBaseRollout } from '../rollout/find-rollout';
import { HistoryBase } from '../rollout/lines';

/** Only a few short lines stand between the point of a rewind and the task that it took back. */
const MOST_BYTES_TO_NEXT_TASK = 256 * 1024;

/** A string, or the text of a list of parts. */
const Words = lenient(
  v.union([
    v.string(),
    v.pipe(
      v.array(v.object({ text: maybeText })),
      v.transform((parts) => parts.map(({ text }) => text).join('')),
    ),
  ]),
);

const Change = v.object({
  type: v.string(),
  content: maybeText,
  unified_diff: maybeText,
  move_path: maybeText,
});

const Item = v.object({
  type: v.string(),
  text: maybeText,
  content: Words,
  fragments: Words,
  status: maybeText,
  source: maybeText,
  command: lenient(v.array(v.string())),
  exit_code: lenient(v.pipe(v.number(), v.integer())),
  aggregated_output: maybeText,
  stderr: maybeText,
  changes: lenient(v.record(v.string(), Change)),
  server: maybeText,
  tool: maybeText,
  query: maybeText,
  agent_thread_id: maybeText,
  agent_path: maybeText,
});

export type Item = v.InferOutput<typeof Item>;

const Payload = v.object({
  type: maybeText,
  turn_id: maybeText,
  item: lenient(Item),
  message: maybeText,
  last_agent_message: maybeText,
  call_id: maybeText,
  name: maybeText,
  input: maybeText,
  arguments: maybeText,
  output: Words,
  goal: lenient(v.object({ objective: v.string() })),
  turn_attribution: lenient(v.object({ turn_trigger: maybeText })),
  history_base: HistoryBase,
  subagent_history_start_ordinal: maybeNumber,
});

const RolloutLine = v.object({
  timestamp: v.string(),
  ordinal: maybeNumber,
  type: v.string(),
  payload: Payload,
});

export type Line = v.InferOutput<typeof Payload> & {
  type: string;
  id: string;
  at: number;
  ordinal?: number;
  /** The line is in the file of the thread that this one was forked from, or in the file from before a rewind. */
  isInherited: boolean;
  /** When the line's file stopped being this thread's history. It is `Infinity` for a line that is not inherited. */
  branchedAt: number;
};

export interface TurnLines {
  /** Oldest first. */
  lines: Line[];
  isCut: boolean;
}

/** Reads backwards until `isFirst` says so. After a fork or a rewind, that can lead into earlier files. */
async function readBackTo(
  home: string,
  rollout: string,
  isFirst: (line: Line) => boolean,
): Promise<TurnLines> {
  const lines: Line[] = [];
  let [file, end, bytesLeft]: [string | undefined, number, number] = [rollout, Infinity, MOST_TURN_BYTES];
  let branchedAt = Infinity;
  for (const visited = new Set<string>(); file && !visited.has(file);) {
    visited.add(file);
    const size = Math.min(end, (await fs.promises.stat(file).catch(() => undefined))?.size ?? 0);
    for await (const { json, offset } of linesFromEnd(file, bytesLeft, end)) {
      const parsed = parseOrSkip(RolloutLine, json);
      if (!parsed) continue;
      const { timestamp, ordinal, type, payload } = parsed;
      const [id, at] = [`${path.basename(file, '.jsonl').slice(-12)}:${offset}`, Date.parse(timestamp) || 0];
      const isInherited = file !== rollout;
      const line = { ...payload, type: payload.type ?? type, id, at, ordinal, isInherited, branchedAt };
      lines.push(line);
      if (isFirst(line)) return { lines: lines.reverse(), isCut: false };
    }
    if ((bytesLeft -= size) < 0) break;
    const header = lines.at(-1);
    if (!header?.history_base) break;
    [file, end] = [findBaseRollout(home, header.history_base.thread_id), header.history_base.end_byte_offset];
    // A fork branches off when its file begins. A rewind branches off earlier, at the task that it took back.
    if (file) branchedAt = Math.min(branchedAt, header.at, nextTaskAt(file, end));
  }
  return { lines: lines.reverse(), isCut: bytesLeft < 0 };
}

/** When the first task after that byte offset began, or `Infinity` if there is none. */
function nextTaskAt(file: string, offset: number): number {
  const start = linesBetween(file, offset, offset + MOST_BYTES_TO_NEXT_TASK)
    .map((json) => parseOrSkip(RolloutLine, json))
    .find((line) => line?.payload.type === 'task_started');
  return Date.parse(start?.timestamp ?? '') || Infinity;
}

/** The lines from the start of the task that the user's last input began. */
export function readTurnLines(home: string, rollout: string): Promise<TurnLines> {
  const tasksWithInput = new Set<string | undefined>();
  let isBeforeGoalTask = false;
  return readBackTo(home, rollout, ({ type, item, turn_id, turn_attribution }) => {
    if (item?.type === 'UserMessage' || item?.source === 'user_shell' || type === 'user_message')
      tasksWithInput.add(turn_id);
    // `/goal` leaves no message. It sets the goal between two tasks, and the next task works on that goal.
    if (type === 'thread_goal_updated') return isBeforeGoalTask;
    if (type === 'task_complete' || type === 'turn_aborted') isBeforeGoalTask = false;
    if (type !== 'task_started') return false;
    isBeforeGoalTask = turn_attribution?.turn_trigger === 'goal';
    return tasksWithInput.has(turn_id) || tasksWithInput.has(undefined);
  });
}

/** A subagent's own lines from that time on. Its rollout can begin with lines of its parent's. */
export async function readSubagentLines(home: string, rollout: string, since: number): Promise<TurnLines> {
  const { lines, isCut } = await readBackTo(
    home,
    rollout,
    ({ at, isInherited }) => at < since || isInherited,
  );
  const firstOwn =
    lines.find((line) => line.subagent_history_start_ordinal)?.subagent_history_start_ordinal ?? 0;
  const isOwn = ({ at, ordinal = firstOwn, isInherited }: Line): boolean =>
    at >= since && ordinal >= firstOwn && !isInherited;
  return { lines: lines.filter(isOwn), isCut };
}

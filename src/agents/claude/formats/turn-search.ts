// Reads the present turn again when it reaches into a part of the transcript that was skipped. Otherwise the row
// would lose a question that Claude asked there, before a hook or background work made it go on.
import { linesFromEnd } from '../../../system/jsonl';
import { parseOrSkip } from '../../../system/lenient';
import { mapInSlices } from '../../turn/reading';
import { classifyUserLine, isInput } from '../turn/line-kinds';
import { EMPTY_TRANSCRIPT, withLine } from './transcript';
import { asMessage, TranscriptLine } from './transcript-line';
import type { TranscriptTail } from './transcript-tail';

/** This holds about 1,000 calls. */
const FURTHEST_BYTES = 16 * 1024 * 1024;

// Most of a transcript is tool results, which need not be parsed. In a message's text, these quotes would be escaped.
const isNoResult = (line: Buffer): boolean => !line.includes('"type":"tool_result"');
const mayBeInput = (line: Buffer): boolean =>
  (line.includes('"type":"user"') || line.includes('"queued_command"')) && isNoResult(line);

/** Corrects what the tail knows of the turn, if that began before `skippedTo`. Returns whether it did. */
export async function rereadTurn(tail: TranscriptTail, skippedTo: number): Promise<boolean> {
  let start = await findTurnStart(tail.file, tail.offset);
  if (start >= skippedTo) return false;
  let turn = EMPTY_TRANSCRIPT;
  // The tail can read on while this waits for the disk.
  while (start < tail.offset) {
    const end = tail.offset;
    const lines: unknown[] = [];
    for await (const { json, offset } of linesFromEnd(tail.file, FURTHEST_BYTES, end, isNoResult)) {
      if (offset < start) break;
      lines.push(json);
    }
    await mapInSlices(lines.reverse(), (json) => (turn = withLine(turn, json, 0)));
    start = end;
  }
  tail.transcript = { ...tail.transcript, progress: turn.progress, routineAt: turn.routineAt };
  return true;
}

/** The offset of the user's last input. It is 0 if only wake-ups are within reach, and Infinity if nothing is. */
async function findTurnStart(file: string, end: number): Promise<number> {
  let start = Infinity;
  for await (const { json, offset } of linesFromEnd(file, FURTHEST_BYTES, end, mayBeInput)) {
    const parsed = parseOrSkip(TranscriptLine, json);
    const line = parsed && asMessage(parsed);
    if (line?.type !== 'user' || line.isSidechain) continue;
    if (isInput(classifyUserLine(line))) return offset;
    start = 0;
  }
  return start;
}

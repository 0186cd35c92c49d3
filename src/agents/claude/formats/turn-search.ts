// ccperch normally reads only the end of a large transcript, which is called its tail. If the current turn began before
// the tail, this file reads the whole turn. Otherwise the session's row would lose a question that Claude asked early
// in the turn, before a hook or background work made it continue.
import { linesFromEnd } from '../../../system/jsonl';
import { parseOrSkip } from '../../../system/lenient';
import { mapInSlices } from '../../turn/reading';
import { classifyUserLine, isInput } from '../turn/line-kinds';
import { EMPTY_TRANSCRIPT, withLine } from './transcript';
import { asMessage, TranscriptLine } from './transcript-line';
import type { TranscriptTail } from './transcript-tail';

/** How far back the start of the turn is looked for. This is about 1,000 tool calls. */
const MAX_SEARCH_BYTES = 16 * 1024 * 1024;

// Most of a transcript is tool results, which need not be parsed. The text of a message can't match these patterns,
// because quotes are escaped there.
const isNotToolResult = (line: Buffer): boolean => !line.includes('"type":"tool_result"');
const mayBeInput = (line: Buffer): boolean =>
  (line.includes('"type":"user"') || line.includes('"queued_command"')) && isNotToolResult(line);

/**
 * Updates the tail's record of the turn, if the turn began before the offset `skippedTo`, where the skipped part of the
 * file ends. Returns whether the record was updated.
 */
export async function rereadTurn(tail: TranscriptTail, skippedTo: number): Promise<boolean> {
  let start = await findTurnStart(tail.file, tail.offset);
  if (start >= skippedTo) return false;
  let turn = EMPTY_TRANSCRIPT;
  // The tail may read new lines while this function waits for the disk, so repeat until those are included too.
  while (start < tail.offset) {
    const end = tail.offset;
    const lines: unknown[] = [];
    for await (const { json, offset } of linesFromEnd(tail.file, MAX_SEARCH_BYTES, end, isNotToolResult)) {
      if (offset < start) break;
      lines.push(json);
    }
    await mapInSlices(lines.reverse(), (json) => (turn = withLine(turn, json, 0)));
    start = end;
  }
  tail.transcript = { ...tail.transcript, progress: turn.progress, routineAt: turn.routineAt };
  return true;
}

/**
 * Returns the offset of the user's last input. If the searched part has none, returns 0 if it has prompts that Claude
 * Code gave itself, and otherwise Infinity.
 */
async function findTurnStart(file: string, end: number): Promise<number> {
  let start = Infinity;
  for await (const { json, offset } of linesFromEnd(file, MAX_SEARCH_BYTES, end, mayBeInput)) {
    const parsed = parseOrSkip(TranscriptLine, json);
    const line = parsed && asMessage(parsed);
    if (line?.type !== 'user' || line.isSidechain) continue;
    if (isInput(classifyUserLine(line))) return offset;
    start = 0;
  }
  return start;
}

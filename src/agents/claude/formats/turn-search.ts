// ccperch normally reads only what is added to the end of a transcript, which is called its tail. That is not enough if
// the current turn began before the tail of a large file, or if a rewind has made an earlier turn the current one. This
// file then reads the whole turn. Otherwise the session's row would lose a question that Claude asked early in the
// turn, before a hook or background work made it continue.
import { linesBetween } from '../../../system/jsonl';
import { mapInSlices } from '../../turn/reading';
import { classifyUserLine, isInput } from '../turn/line-kinds';
import { EMPTY_TRANSCRIPT, withLine, type Transcript } from './transcript';
import { messagesFromEnd, type Message } from './transcript-end';
import { isToolResult } from './transcript-line';
import type { TranscriptTail } from './transcript-tail';

/** How far back the start of the turn is looked for. This is about 1,000 tool calls. */
const MAX_SEARCH_BYTES = 16 * 1024 * 1024;

/** Updates the tail's record of the turn. */
export async function rereadTurn(tail: TranscriptTail): Promise<void> {
  const { file, offset } = tail;
  let turn = await readTurnBefore(file, offset);
  // The tail may have read new lines while this function waited for the disk.
  for (const json of linesBetween(file, offset, tail.offset)) turn = withLine(turn, json, 0);
  const { progress, routineAt, needsRereading } = turn;
  tail.transcript = { ...tail.transcript, progress, routineAt, needsRereading };
}

async function readTurnBefore(file: string, end: number): Promise<Transcript> {
  const messages: Message[] = [];
  for await (const message of messagesFromEnd(file, undefined, MAX_SEARCH_BYTES)) {
    if (message.offset >= end || isToolResult(message)) continue;
    messages.push(message);
    if (message.type === 'user' && isInput(classifyUserLine(message))) break;
  }
  let turn = EMPTY_TRANSCRIPT;
  // The lines between these messages are left out, and without `lastLine` such a gap is not taken for a rewind.
  await mapInSlices(
    messages.reverse(),
    (message) => (turn = { ...withLine(turn, message, 0), lastLine: undefined }),
  );
  return turn;
}

// Reads a transcript's messages from its end, so that its size doesn't matter. Messages that a rewind has taken
// out of the conversation stay in the file, and are left out here.
import { linesFromEnd } from '../../../system/jsonl';
import { parseOrSkip } from '../../../system/lenient';
import { asMessage, isToolResult, parentOf, TranscriptLine, wholeTextOf } from './transcript-line';
import { isSubagentTranscript } from './transcript-path';

/** How far back the newest messages are looked for, unless the caller says otherwise. */
const RECENT_BYTES = 4 * 1024 * 1024;

export interface Message extends TranscriptLine {
  /** Where its line begins in the file. */
  offset: number;
}

/** A rewind that no line of the transcript shows yet. Only the mod, ccperch's plugin in Claude Code, is told of it. */
export interface Rewind {
  at: number;
  /** The id of the last message that was kept, or null when none was. */
  lastKept: string | null;
}

/** The user's and the assistant's messages in the conversation as it stands, newest first. */
export async function* messagesFromEnd(
  file: string,
  rewind?: Rewind,
  maxBytes = RECENT_BYTES,
): AsyncGenerator<Message> {
  for await (const line of withoutRewound(parsedLinesFromEnd(file, maxBytes), rewind))
    if (line.type === 'user' || line.type === 'assistant') yield line;
}

/**
 * Takes lines newest first, and leaves out those that a rewind removed. Each line names its parent line, so this
 * follows the chain of parents. The chain passes over the lines that a rewind removed, but also over some lines of
 * parallel tool calls, which must be kept. A skipped stretch was rewound only if it has a message from the user.
 */
async function* withoutRewound(
  lines: AsyncIterable<Message> | Message[],
  rewind?: Rewind,
): AsyncGenerator<Message> {
  /**
   * The id of the next line in the chain. It is undefined if any line may come next, and null after the conversation's
   * first line.
   */
  let nextId: string | null | undefined;
  let skipped: Message[] = [];
  let isNewest = true;
  for await (const line of lines) {
    if (line.uuid && isNewest) {
      isNewest = false;
      if (rewind && !(Date.parse(line.timestamp ?? '') > rewind.at)) nextId = rewind.lastKept;
    }
    if (nextId === null) return;
    if (nextId !== undefined && line.uuid !== nextId) {
      skipped.push(line);
      continue;
    }
    if (!skipped.some(isFromUser)) yield* skipped;
    yield line;
    skipped = [];
    nextId = parentOf(line);
  }
  // If a parent is nowhere in the file, it was damaged or never written. The older lines still count, as a new chain.
  const isChainBroken = skipped.at(-1)?.offset === 0 && nextId !== rewind?.lastKept;
  if (isChainBroken) yield* withoutRewound(skipped);
  else if (!skipped.some(isFromUser)) yield* skipped;
}

const isFromUser = (line: Message): boolean => line.type === 'user' && !line.isMeta && !isToolResult(line);

async function* parsedLinesFromEnd(file: string, maxBytes: number): AsyncGenerator<Message> {
  for await (const { json, offset } of linesFromEnd(file, maxBytes)) {
    const line = parseOrSkip(TranscriptLine, json);
    if (line && (!line.isSidechain || isSubagentTranscript(file))) yield { ...asMessage(line), offset };
  }
}

/** What the assistant said in the reply that made one of these calls. */
export async function textBeforeCall(file: string, callIds: readonly string[]): Promise<string> {
  if (callIds.length === 0) return '';
  const said: string[] = [];
  /** This is null until the reply that made the call has been found. */
  let replyId: string | undefined | null = null;
  for await (const line of messagesFromEnd(file)) {
    // The result of an earlier call can lie between the lines of one reply.
    if (line.type === 'user') continue;
    const { id, content = [] } = line.message ?? {};
    if (replyId === null && content.some((block) => callIds.includes(block.id ?? ''))) replyId = id;
    if (replyId === null) continue;
    if (id !== replyId) break;
    said.unshift(wholeTextOf(line));
  }
  return said.filter(Boolean).join('\n\n');
}

// Carries a reply to the mod, which is ccperch's plugin inside Claude Code. The reply goes through a named pipe for
// each process, so that its text is never on disk. The mod answers with a receipt, in a small file.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { errorCode, listFolder, readJson, statOf, whyNotWritten } from '../../../system/files';
import { maybeText, parseOrSkip } from '../../../system/lenient';
import { pidExists } from '../../../system/processes';
import { FOLDERS } from './folders';

/** One line of JSON in the pipe. The mod checks all of it again just before it acts. */
export interface Reply {
  id: string;
  text: string;
  sessionId: string;
  /** When the session became idle, according to the registry. */
  restingSince?: number;
  /** When the last rewind happened, if the conversation that was read had one. */
  rewoundAt?: number;
  /** The end of the last message that was read. It catches a rewind that the mod was not told of. */
  lastWords?: string;
  expiresAt: number;
}

/** The mod writes `taken` before it submits a reply. So if there is no receipt by `expiresAt`, nothing was sent. */
const Receipt = v.object({
  state: v.picklist(['taken', 'entered', 'expired', 'busy', 'moved', 'rewound', 'dropped']),
  /** Claude Code's words, for `dropped`. */
  reason: maybeText,
});

export type Receipt = v.InferOutput<typeof Receipt>;

const RETRY_MS = 10;
/** A listener touches its pipe every ten minutes, so a file that is older than this is left over. */
const LEFT_OVER_MS = 15 * 60_000;

/** The installer makes the folder when replies are switched on, and nothing else ever does. */
export const areRepliesOn = (): boolean => statOf(FOLDERS.inbox.path)?.isDirectory() === true;

const pipeOf = (pid: number): string => FOLDERS.inbox.file(`${pid}.fifo`);

const receiptFileOf = (pid: number, id: string): string => FOLDERS.inbox.file(`${pid}-${id}.receipt`);

export const hasPipe = (pid: number): boolean => statOf(pipeOf(pid))?.isFIFO() === true;

/** Undefined when nobody is listening. */
function openPipe(pid: number): number | undefined {
  try {
    return hasPipe(pid)
      ? fs.openSync(pipeOf(pid), fs.constants.O_WRONLY | fs.constants.O_NONBLOCK)
      : undefined;
  } catch {
    return undefined;
  }
}

/** Returns false when the line could not be written whole before it expired. The mod ignores a partial line. */
export async function postReply(pid: number, reply: Reply): Promise<boolean> {
  let unwritten = Buffer.from(`\n${JSON.stringify(reply)}\n`);
  let pipe: number | undefined;
  try {
    // There is a moment between one listener and the next, and a pipe takes a long text only in parts. So keep trying
    // until all is written.
    for (; Date.now() < reply.expiresAt; await sleep(RETRY_MS)) {
      pipe ??= openPipe(pid);
      if (pipe !== undefined) unwritten = unwritten.subarray(writeSome(pipe, unwritten));
      if (unwritten.length === 0) return true;
    }
  } catch (error) {
    if (errorCode(error) !== 'EPIPE') throw error;
  } finally {
    if (pipe !== undefined) fs.closeSync(pipe);
  }
  // If only the last line break is missing, the mod still accepts the line.
  return unwritten.length <= 1;
}

function writeSome(pipe: number, bytes: Buffer): number {
  try {
    return fs.writeSync(pipe, bytes);
  } catch (error) {
    if (errorCode(error) === 'EAGAIN') return 0;
    throw error;
  }
}

/** The mod writes the receipt in place, so a file that can't be parsed yet means that the mod has taken the reply. */
export function readReceipt(pid: number, id: string): Receipt | undefined {
  const file = receiptFileOf(pid, id);
  return statOf(file) && (parseOrSkip(Receipt, readJson(file)) ?? { state: 'taken' });
}

/** Tries a small write in the inbox. Undefined when that works. */
export function whyInboxIsUnwritable(): string | undefined {
  const file = receiptFileOf(process.pid, '0');
  try {
    fs.writeFileSync(file, '{}', { mode: 0o600 });
    return undefined;
  } catch (error) {
    return whyNotWritten(error);
  } finally {
    FOLDERS.inbox.delete(file);
  }
}

export const deleteReceipt = (pid: number, id: string): boolean =>
  FOLDERS.inbox.delete(receiptFileOf(pid, id));

/**
 * Deletes the pipes and receipts that a crash has left. A pipe whose pid is not running here may be another machine's,
 * so it stays until it is old.
 */
export function sweepInbox(): void {
  for (const name of listFolder(FOLDERS.inbox.path)) {
    const [file, pid] = [FOLDERS.inbox.file(name), parseInt(name)];
    if (file === pipeOf(pid) && pidExists(pid)) continue;
    const isOld = Math.abs(Date.now() - (statOf(file)?.mtimeMs ?? 0)) > LEFT_OVER_MS;
    if (isOld) FOLDERS.inbox.delete(file);
  }
}

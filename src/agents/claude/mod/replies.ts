// Part of the mod, which is ccperch's plugin inside Claude Code. It receives the user's replies from ccperch and
// submits them. It waits by running `cat` on a named pipe, which returns as soon as a reply is written.
import type { Reply, Receipt } from '../store/inbox';
import type { Engine } from './engine';
import { findFolders, readJson, type Folders } from './folders';

/**
 * This shell script prints Claude Code's pid, and then all that is written to the pipe. It touches the pipe to show
 * that the pipe is in use.
 *
 * A killed Claude Code would leave `cat` waiting for ever, so a background shell watches both. Once Claude Code is gone,
 * it opens and deletes the pipe, which ends `cat` without signalling a pid that may have been reused. It waits a
 * second before it decides, because a Claude Code that exits normally ends `cat` first.
 */
const LISTEN = `
pipe=$1/$PPID.fifo
[ -p "$pipe" ] || mkfifo -m 600 "$pipe" || exit
touch -c "$pipe"
(
  trap '' HUP
  while kill -0 $PPID && kill -0 $$; do sleep 10; done
  sleep 1
  kill -0 $PPID || rm -f "$pipe" 3<>"$pipe"
) >/dev/null 2>&1 &
echo $PPID
exec cat "$pipe"`;

/** The longest that Claude Code lets a program run. */
const LISTEN_FOR_MS = 10 * 60_000;

/**
 * When Claude Code resumes a turn that was cut off, it closes that turn with this message. The user doesn't see it, and
 * the transcript doesn't have it yet.
 */
const FILLER = 'No response requested.';

let isListening = false;
let isExiting = false;
let rewoundAt: number | undefined;
/**
 * The start of the idle period in which a reply was last submitted. Only one reply is accepted per period. Claude
 * Code's record of the session (`sessions/<pid>.json`) also shows that the period is over, but a moment too late.
 */
let usedIdlePeriod: number | undefined;

/**
 * Listens for replies until the session ends. `isIdle` says whether, by the events that the mod has had, no turn is
 * running.
 */
export async function listen($: Engine, isIdle: () => boolean): Promise<void> {
  if (isListening) return;
  isListening = true;
  try {
    for (let folders; !isExiting && (folders = await findFolders($));) {
      const received = await readPipe($, `${folders.ourFolder}/inbox`);
      if (received === undefined) return;
      const [pid = '', ...lines] = received.split('\n');
      for (const line of lines.filter(Boolean))
        handleReply($, folders, pid, line, isIdle).catch(() => undefined);
    }
  } finally {
    isListening = false;
  }
}

/** Records when the conversation was rewound. Pass nothing once a new turn or another conversation has begun. */
export function noteRewindTime(at?: number): void {
  rewoundAt = at;
}

export function stopListening(): void {
  isExiting = true;
}

/** Undefined when listening can't work. */
async function readPipe($: Engine, inbox: string): Promise<string | undefined> {
  if (!(await $.fs.exists(inbox))) return undefined;
  const beganAt = Date.now();
  try {
    const { exitCode, stdout } = await $.process.run(['/bin/sh', '-c', LISTEN, 'ccperch', inbox], {
      timeoutMs: LISTEN_FOR_MS,
    });
    return exitCode === 0 ? stdout : undefined;
  } catch {
    const hasTimedOut = Date.now() - beganAt > LISTEN_FOR_MS / 2;
    return hasTimedOut ? '' : undefined;
  }
}

async function handleReply(
  $: Engine,
  folders: Folders,
  pid: string,
  line: string,
  isIdle: () => boolean,
): Promise<void> {
  const reply = JSON.parse(line) as Reply;
  if (!/^[\da-f]{12}$/.test(reply.id)) return;
  const receiptFile = `${folders.ourFolder}/inbox/${pid}-${reply.id}.receipt`;
  try {
    await $.fs.write(receiptFile, JSON.stringify({ state: 'taken' } satisfies Receipt));
  } catch {
    // A full disk leaves an empty receipt. Remove it, or ccperch would think that the reply is on its way.
    return $.fs.remove(receiptFile);
  }
  const receipt = await submit($, reply, `${folders.configDir}/sessions/${pid}.json`, isIdle);
  await $.fs.write(receiptFile, JSON.stringify(receipt));
}

async function wasLastSaid($: Engine, words: string): Promise<boolean> {
  const said = (await $.session.messages()).flatMap(({ role, text }) =>
    role === 'assistant' && text.trim() ? [text.trim()] : [],
  );
  const last = said.findLast((text) => text !== FILLER || text === words);
  return last?.endsWith(words) === true;
}

/**
 * Claude Code would queue a message that it can't take now, and even carry it through /clear. So the reply is submitted
 * only if the session is idle and has not changed since the user read it.
 */
async function submit($: Engine, reply: Reply, recordFile: string, isIdle: () => boolean): Promise<Receipt> {
  const hasOtherLastWords = reply.lastWords && !(await wasLastSaid($, reply.lastWords));
  const record = await readJson<{ status: string; statusUpdatedAt: number }>($, recordFile);
  const sessionId = await $.session.id();
  // Nothing is awaited between these checks and the submission.
  if (!(Date.now() < reply.expiresAt)) return { state: 'expired' };
  if (!isIdle() || !['idle', 'shell'].includes(record?.status ?? '')) return { state: 'busy' };
  const idleSince = record?.statusUpdatedAt ?? 0;
  if (
    sessionId !== reply.sessionId ||
    idleSince !== (reply.restingSince ?? 0) ||
    idleSince === usedIdlePeriod
  )
    return { state: 'moved' };
  if (hasOtherLastWords || (rewoundAt !== undefined && rewoundAt !== reply.rewoundAt))
    return { state: 'rewound' };

  usedIdlePeriod = idleSince;
  const { drop } = await $.prompt
    .submit({ text: reply.text, asUser: true })
    .catch((error: Error) => ({ drop: error.message }));
  if (drop === undefined) return { state: 'entered' };
  usedIdlePeriod = undefined;
  return { state: 'dropped', reason: drop };
}

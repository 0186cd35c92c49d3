// Takes the user's replies from ccperch. A `cat` on a named pipe wakes it at once, and costs nothing meanwhile.
import type { Order, Receipt } from '../store/inbox';
import type { Engine } from './engine';
import { findPlaces, readJson, type Places } from './places';

/** It prints Claude Code's pid, and then all that is written to the pipe. The pipe's time says that it is in use. */
const LISTEN =
  'pipe=$1/$PPID.fifo; [ -p "$pipe" ] || mkfifo -m 600 "$pipe" || exit; touch -c "$pipe"; echo $PPID; exec cat "$pipe"';

/** The longest that Claude Code lets a program run. */
const LISTEN_FOR_MS = 10 * 60_000;

let isListening = false;
let isExiting = false;
let rewoundAt: number | undefined;
/** Each rest takes one message. The registry says so too, but a moment later. */
let usedRest: number | undefined;

/** `isAtRest` is what the mod itself has heard. */
export async function listen($: Engine, isAtRest: () => boolean): Promise<void> {
  if (isListening) return;
  isListening = true;
  try {
    for (let places; !isExiting && (places = await findPlaces($));) {
      const heard = await hear($, `${places.ourFolder}/inbox`);
      if (heard === undefined) return;
      const [pid = '', ...lines] = heard.split('\n');
      for (const line of lines.filter(Boolean)) take($, places, pid, line, isAtRest).catch(() => undefined);
    }
  } finally {
    isListening = false;
  }
}

/** Pass nothing once a new turn or another conversation has begun. */
export function noteRewindTime(at?: number): void {
  rewoundAt = at;
}

export function stopListening(): void {
  isExiting = true;
}

/** Undefined when listening can't work. */
async function hear($: Engine, inbox: string): Promise<string | undefined> {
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

async function take(
  $: Engine,
  places: Places,
  pid: string,
  line: string,
  isAtRest: () => boolean,
): Promise<void> {
  const order = JSON.parse(line) as Order;
  if (!/^[\da-f]{12}$/.test(order.id)) return;
  const receiptFile = `${places.ourFolder}/inbox/${pid}-${order.id}.receipt`;
  try {
    await $.fs.write(receiptFile, JSON.stringify({ state: 'taken' } satisfies Receipt));
  } catch {
    // A full disk leaves an empty file, which ccperch would take for a message that is on its way.
    return $.fs.remove(receiptFile);
  }
  const receipt = await submit($, order, `${places.configDir}/sessions/${pid}.json`, isAtRest);
  await $.fs.write(receiptFile, JSON.stringify(receipt));
}

async function wasLastSaid($: Engine, words: string): Promise<boolean> {
  const replies = (await $.session.messages()).filter(
    ({ role, text }) => role === 'assistant' && text.trim(),
  );
  return replies.at(-1)?.text.trim().endsWith(words) === true;
}

/** Claude Code would queue a message that it can't take now, and carry it through /clear. So none is given to it. */
async function submit(
  $: Engine,
  order: Order,
  recordFile: string,
  isAtRest: () => boolean,
): Promise<Receipt> {
  const hasOtherLastWords = order.lastWords && !(await wasLastSaid($, order.lastWords));
  const record = await readJson<{ status: string; statusUpdatedAt: number }>($, recordFile);
  const sessionId = await $.session.id();
  // Nothing is awaited between these checks and the submission.
  if (!(Date.now() < order.expiresAt)) return { state: 'expired' };
  if (!isAtRest() || !['idle', 'shell'].includes(record?.status ?? '')) return { state: 'busy' };
  const rest = record?.statusUpdatedAt ?? 0;
  if (sessionId !== order.sessionId || rest !== (order.restingSince ?? 0) || rest === usedRest)
    return { state: 'moved' };
  if (hasOtherLastWords || (rewoundAt !== undefined && rewoundAt !== order.rewoundAt))
    return { state: 'rewound' };

  usedRest = rest;
  const { drop } = await $.prompt
    .submit({ text: order.text, asUser: true })
    .catch((error: Error) => ({ drop: error.message }));
  if (drop === undefined) return { state: 'entered' };
  usedRest = undefined;
  return { state: 'dropped', reason: drop };
}

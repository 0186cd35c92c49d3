// Decides when to ask a tmux server again which pane is in front. Asking starts a process, so we first check the
// timestamps of its clients' ttys, which is nearly free. A key or a focus report changes a tty's read time, and a
// change of pane changes its write time.
import { statOf } from '../../system/files';
import type { TmuxClient } from '../multiplexers/tmux-server';
import { latestUse } from '../tty-times';

/** Ask at least this often, because some changes, such as a second client, touch no known tty. */
const LONGEST_PAUSE_MS = 60_000;
/**
 * Output that lasts this long comes from a running program rather than a change of pane, so tmux is asked less often.
 */
const ENDLESS_OUTPUT_MS = 12_000;
const PAUSE_IN_ENDLESS_OUTPUT_MS = 10_000;

export interface WatchedClient {
  tty: string;
  /** Whether the client has the keyboard focus. If not, nothing that it shows is in front, so its output is ignored. */
  hasKeyboard: boolean;
}

export class TmuxActivity {
  private askedAt = -Infinity;
  private quietAt = Date.now();

  constructor(private readonly socket: string) {}

  noteAsking(): void {
    this.askedAt = Date.now();
  }

  isWorthAsking(clients: readonly WatchedClient[]): boolean {
    const now = Date.now();
    const pause = Math.abs(now - this.askedAt);
    let [hasInput, hasOutput] = [false, false];
    for (const { tty, hasKeyboard } of clients) {
      const times = statOf(tty);
      hasInput ||= !times || latestUse(times.atimeMs) > this.askedAt;
      hasOutput ||= hasKeyboard && !!times && latestUse(times.mtimeMs) > this.askedAt;
    }
    // tmux changes its socket's mode when the first client comes and when the last one goes.
    const hasClientChange = (statOf(this.socket)?.ctimeMs ?? 0) > this.askedAt;
    if (hasInput || !hasOutput) this.quietAt = now;

    if (hasInput || hasClientChange || pause > LONGEST_PAUSE_MS) return true;
    return hasOutput && (now - this.quietAt < ENDLESS_OUTPUT_MS || pause > PAUSE_IN_ENDLESS_OUTPUT_MS);
  }
}

// tmux calls every new client focused, and changes that only when the terminal reports otherwise. Some terminals never
// report focus, and neither does a client that attached before `focus-events` was set. So unless a client has been seen
// to lose the focus, it counts as focused only with input this recent.

const RECENT_INPUT_MS = 60_000;

/** Terminals that tell tmux their name also report focus, except another multiplexer, which may not pass it on. */
const reportsFocus = ({ terminalName }: TmuxClient): boolean =>
  terminalName !== '' && !/^(tmux|screen|zellij)/i.test(terminalName);

export function hasKeyboard(client: TmuxClient, wasEverBlurred: boolean, now: number): boolean {
  if (!client.hasFocusEvents || !client.isFocused) return false;
  return wasEverBlurred || (reportsFocus(client) && now - client.lastInputAt < RECENT_INPUT_MS);
}

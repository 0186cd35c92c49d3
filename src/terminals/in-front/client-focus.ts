// Whether tmux can be believed when it calls a client focused. It starts out saying so, and only a report from
// the terminal changes its mind. Some terminals send none, nor does one attached before `focus-events` was set.
import type { TmuxClient } from '../multiplexers/tmux-server';

const RECENT_INPUT_MS = 60_000;

/** Terminals that tell tmux their name also report focus, except another multiplexer, which may not pass it on. */
const reportsFocus = ({ terminalName }: TmuxClient): boolean =>
  terminalName !== '' && !/^(tmux|screen|zellij)/i.test(terminalName);

export function hasKeyboard(client: TmuxClient, wasEverBlurred: boolean, now: number): boolean {
  if (!client.hasFocusEvents || !client.isFocused) return false;
  return wasEverBlurred || (reportsFocus(client) && now - client.lastInputAt < RECENT_INPUT_MS);
}

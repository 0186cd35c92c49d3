// Going round the sessions that need the user.
import type { Arrival } from '../model/arrival';
import { inListOrder, needsUser } from '../model/list-order';
import type { Session } from '../model/session';
import { ourPath } from '../protocol/paths';
import { readText, replaceFile } from '../system/files';
import { goTo } from './actions';
import type { Monitor } from './monitor';

/** Waiting, longest first, then failed, then ready. It starts over after the last, or when `lastKey` is gone. */
export function nextInRound(sessions: readonly Session[], lastKey?: string): Session | undefined {
  const round = inListOrder(sessions).filter(needsUser);
  return round[(round.findIndex(({ key }) => key === lastKey) + 1) % round.length];
}

/** Where the round stands is kept in a file, because each `focus --next` is a new process. */
export async function goToNext(monitor: Monitor): Promise<Arrival> {
  const next = nextInRound(monitor.snapshot.sessions, readText(ourPath('round')));
  if (!next) return { moved: false, problem: 'No session needs you.' };
  replaceFile(ourPath('round'), next.key);
  return goTo(monitor, next.key);
}

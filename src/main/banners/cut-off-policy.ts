// When sessions that die in mid-turn get a banner. Those that die together share one.
import type { BannerText } from '../../model/banner';
import type { EndedRow } from '../../model/row';
import { isCounted, type EndedSession, type Session } from '../../model/session';
import { oneLine } from '../../model/text';

/** A session that was last seen longer ago died during a sleep, or while its remote was out of reach. */
const JUST_SEEN_MS = 30_000;
const TOGETHER_MS = 15_000;

export interface CutOffs {
  /** When each session was last seen as a counted row. Muted and scripted ones are not here. */
  seenAt: ReadonlyMap<string, number>;
  /** The sessions that the banner is about. */
  announced: EndedSession[];
  announcedAt: number;
}

export const NO_CUT_OFFS: CutOffs = { seenAt: new Map(), announced: [], announcedAt: -Infinity };

const identityOf = ({ host, id }: Session | EndedSession): string => `${host}\n${id}`;

export function reviewCutOffs(
  before: CutOffs,
  sessions: readonly Session[],
  ended: readonly EndedRow[],
  now: number,
): { cutOffs: CutOffs; effect?: 'show' | 'reword' | 'withdraw' } {
  const seenAt = new Map([...before.seenAt].filter(([, at]) => now - at < JUST_SEEN_MS));
  const endedIds = new Set(ended.map(({ session }) => identityOf(session)));
  const fresh = ended
    .filter(({ session, wasInTurn }) => wasInTurn && seenAt.has(identityOf(session)))
    .map(({ session }) => session);
  for (const session of sessions) {
    if (isCounted(session)) seenAt.set(identityOf(session), now);
    else seenAt.delete(identityOf(session));
  }
  // A dead session's row stays for a moment, and must not make it news again.
  for (const id of endedIds) seenAt.delete(id);

  const stillEnded = before.announced.filter((session) => endedIds.has(identityOf(session)));
  const cutOffs = { ...before, seenAt, announced: stillEnded };
  if (fresh.length === 0) {
    return {
      cutOffs,
      effect: before.announced.length > 0 && stillEnded.length === 0 ? 'withdraw' : undefined,
    };
  }
  return stillEnded.length > 0 && now - before.announcedAt < TOGETHER_MS
    ? { cutOffs: { ...cutOffs, announced: [...stillEnded, ...fresh] }, effect: 'reword' }
    : { cutOffs: { seenAt, announced: fresh, announcedAt: now }, effect: 'show' };
}

export function cutOffText(sessions: readonly EndedSession[]): BannerText {
  const [only] = sessions;
  if (!only || sessions.length > 1) {
    const projects = [...new Set(sessions.map(({ project }) => project))].join(', ');
    const body = 'They ended in mid-turn. Resume them from Recently ended.';
    return { title: `${sessions.length} sessions were cut off`, subtitle: oneLine(projects), body };
  }
  return {
    title: `${only.project}: Cut off`,
    subtitle: only.title === only.project ? null : only.title,
    body: 'It ended in mid-turn. Resume it from Recently ended.',
  };
}

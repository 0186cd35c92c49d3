// Decides on the banner for sessions that were cut off, which means that their process ended during a turn.
// Sessions that are cut off at about the same time share one banner.
import type { EndedRow } from '../model/row';
import { isCounted, type EndedSession, type Session } from '../model/session';
import { oneLine } from '../model/text';
import type { AppState } from './alert-policy';
import type { BannerText } from './banner';
import { withHostName, withSessionIdentity } from './session-text';

/** Only a session that was running this recently gets a banner, so one that ended before the app started gets none. */
const RECENTLY_RUNNING_MS = 30_000;
/** A session that is cut off within this time of a banner is added to that banner. */
const SHARE_BANNER_MS = 15_000;

/** What is remembered from one review to the next. Sessions are keyed by `identityOf`. */
export interface CutOffs {
  /** When each session was last seen running. Muted sessions, and those that scripts started, are left out. */
  lastRunningAt: ReadonlyMap<string, number>;
  /** The sessions that had already ended at the last review. */
  endedIds: ReadonlySet<string>;
  /** The sessions that the banner is about. */
  announced: EndedSession[];
  announcedAt: number;
  /** The sessions whose banner waits until the user leaves the list. */
  heldBack: EndedSession[];
}

export const NO_CUT_OFFS: CutOffs = {
  lastRunningAt: new Map(),
  endedIds: new Set(),
  announced: [],
  announcedAt: -Infinity,
  heldBack: [],
};

const identityOf = ({ host, id }: Session | EndedSession): string => `${host}\n${id}`;

export function reviewCutOffs(
  before: CutOffs,
  sessions: readonly Session[],
  ended: readonly EndedRow[],
  { now, listHasKeyboard }: AppState,
): { cutOffs: CutOffs; effect?: 'show' | 'reword' | 'withdraw' } {
  const lastRunningAt = new Map([...before.lastRunningAt].filter(([, at]) => now - at < RECENTLY_RUNNING_MS));
  for (const session of sessions) {
    if (isCounted(session)) lastRunningAt.set(identityOf(session), now);
    else lastRunningAt.delete(identityOf(session));
  }
  const endedIds = new Set(ended.map(({ session }) => identityOf(session)));
  const hasJustEnded = (id: string): boolean => lastRunningAt.has(id) && !before.endedIds.has(id);
  const isStillEnded = (session: EndedSession): boolean => endedIds.has(identityOf(session));
  const newlyCutOff = ended
    .filter(({ session, wasInTurn }) => wasInTurn && hasJustEnded(identityOf(session)))
    .map(({ session }) => session);
  const toAnnounce = [...before.heldBack.filter(isStillEnded), ...newlyCutOff];

  const stillEnded = before.announced.filter(isStillEnded);
  const heldBack = listHasKeyboard ? toAnnounce : [];
  const cutOffs = { ...before, lastRunningAt, endedIds, announced: stillEnded, heldBack };
  if (toAnnounce.length === 0 || listHasKeyboard) {
    return {
      cutOffs,
      effect: before.announced.length > 0 && stillEnded.length === 0 ? 'withdraw' : undefined,
    };
  }
  return stillEnded.length > 0 && Math.abs(now - before.announcedAt) < SHARE_BANNER_MS
    ? { cutOffs: { ...cutOffs, announced: [...stillEnded, ...toAnnounce] }, effect: 'reword' }
    : { cutOffs: { ...cutOffs, announced: toAnnounce, announcedAt: now }, effect: 'show' };
}

export function cutOffText(
  sessions: readonly EndedSession[],
  runningSessions: readonly Session[],
): BannerText {
  const [only] = sessions;
  if (!only || sessions.length > 1) {
    const projects = [...new Set(sessions.map((session) => withHostName(session.project, session)))].join(
      ', ',
    );
    const body = 'They ended during a turn. Resume them from Recently ended.';
    return { title: `${sessions.length} sessions were cut off`, subtitle: oneLine(projects), body };
  }
  const text = {
    title: `${only.project}: Cut off`,
    subtitle: only.title === only.project ? null : only.title,
    body: 'It ended during a turn. Resume it from Recently ended.',
  };
  return withSessionIdentity(text, only, runningSessions);
}

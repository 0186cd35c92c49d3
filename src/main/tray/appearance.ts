import { BY_URGENCY, isCounted, stateOf, type Session } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';
import { countsAsMarks, countsInWords } from '../../model/wording';

export interface TrayAppearance {
  /** In assets/tray. macOS tints an image whose name ends in Template to suit the bar. */
  image: string;
  title: string;
  tooltip: string;
}

/** The session was waiting when the link to its host dropped. It is no longer counted, but most likely still waits. */
const isWaitingOnLostHost = (session: Session): boolean =>
  session.status === 'permission' && !session.reachable && isCounted({ ...session, reachable: true });

function imageName({ sessions }: Snapshot): string {
  const counted = sessions.filter(isCounted);
  const states = counted.map((session) => (session.failureSeen ? 'idle' : stateOf(session)));
  const state = BY_URGENCY.find((candidate) => states.includes(candidate)) ?? 'none';
  const shape = state !== 'permission' && sessions.some(isWaitingOnLostHost) ? 'unreachable' : state;
  const hasDot = counted.some(({ unread, asks }) => unread || asks);
  const isColoured = shape !== 'idle' && shape !== 'none';
  return `${shape}${hasDot ? 'Unread' : ''}${isColoured ? '' : 'Template'}.png`;
}

export function trayAppearance(snapshot: Snapshot, showsCounts: boolean): TrayAppearance {
  const lost = snapshot.sessions.filter(isWaitingOnLostHost);
  const hosts = [...new Set(lost.map(({ host }) => host))].join(', ');
  const marks = [lost.length > 0 && `△${lost.length}`, countsAsMarks(snapshot)].filter(Boolean).join(' ');
  const lostHostsNote = lost.length > 0 ? `. Lost touch with ${hosts}, with ${lost.length} waiting` : '';
  return {
    image: imageName(snapshot),
    title: showsCounts ? marks : '',
    tooltip: `ccperch: ${countsInWords(snapshot)}${lostHostsNote}`,
  };
}

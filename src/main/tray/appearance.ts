import { BY_URGENCY, isCounted, stateOf, type Session } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';
import { countsAsMarks, countsInWords } from '../../model/wording';

export interface TrayLook {
  /** In assets/tray. macOS tints an image whose name ends in Template to suit the bar. */
  image: string;
  title: string;
  tooltip: string;
}

/** It was waiting when the link to its host dropped. It has left the counts, but most likely still waits. */
const isLostPrompt = (session: Session): boolean =>
  session.status === 'permission' && !session.reachable && isCounted({ ...session, reachable: true });

function imageOf({ sessions }: Snapshot): string {
  const counted = sessions.filter(isCounted);
  const states = counted.map((session) => (session.failureSeen ? 'idle' : stateOf(session)));
  const state = BY_URGENCY.find((candidate) => states.includes(candidate)) ?? 'none';
  const shape = state !== 'permission' && sessions.some(isLostPrompt) ? 'unreachable' : state;
  const hasDot = counted.some(({ unread, asks }) => unread || asks);
  const isColoured = shape !== 'idle' && shape !== 'none';
  return `${shape}${hasDot ? 'Unread' : ''}${isColoured ? '' : 'Template'}.png`;
}

export function trayLookOf(snapshot: Snapshot, showsCounts: boolean): TrayLook {
  const lost = snapshot.sessions.filter(isLostPrompt);
  const hosts = [...new Set(lost.map(({ host }) => host))].join(', ');
  const marks = [lost.length > 0 && `△${lost.length}`, countsAsMarks(snapshot)].filter(Boolean).join(' ');
  const lostInWords = lost.length > 0 ? `. Lost touch with ${hosts}, with ${lost.length} waiting` : '';
  return {
    image: imageOf(snapshot),
    title: showsCounts ? marks : '',
    tooltip: `ccperch: ${countsInWords(snapshot)}${lostInWords}`,
  };
}

// One alert for each concern, withdrawn when the concern is gone.
import type { Alert, Concern, Withdrawal } from '../model/alert';
import type { Row } from '../model/row';
import type { Session } from '../model/session';
import { oneLine } from '../model/text';

/** One session's alerts. */
export interface Announced {
  /** The present concerns. Those that were passed over in silence have no `alertId`. */
  standing: { concern: Concern; alertId?: string }[];
  /** Ids of recent concerns, so that one which comes back stays quiet. */
  known: string[];
}

export const NOTHING_ANNOUNCED: Announced = { standing: [], known: [] };

const KNOWN_KEPT = 256;
/** Two sources that report within this time of each other report the same thing. */
const SAME_EVENT_MS = 2000;

/** Causes older than `notBefore` are noted without an alert. */
export function announce(
  before: Announced,
  row: Row | undefined,
  notBefore: number,
): { announced: Announced; messages: (Alert | Withdrawal)[] } {
  const concerns = row?.concerns ?? [];
  const isPresent = ({ concern }: { concern: Concern }): boolean =>
    concerns.some(({ id }) => id === concern.id);
  const standing = before.standing.filter(isPresent);
  const gone = new Set(before.standing.filter((item) => !isPresent(item)));
  const fresh = concerns.filter(({ id }) => !before.known.includes(id));

  const alerts: Alert[] = [];
  for (const concern of fresh) {
    const predecessor = [...gone].find((item) => isBetterReport(concern, item.concern));
    const alert =
      row && !predecessor && !concern.isOld && concern.at >= notBefore
        ? alertFor(concern, row.session)
        : undefined;
    if (predecessor) gone.delete(predecessor);
    if (alert) alerts.push(alert);
    standing.push({ concern, alertId: predecessor?.alertId ?? alert?.id });
  }

  const withdrawals = [...gone].flatMap(({ alertId }): Withdrawal[] =>
    alertId ? [{ type: 'withdraw', id: alertId }] : [],
  );
  const known = [...before.known, ...fresh.map(({ id }) => id)].slice(-KNOWN_KEPT);
  return { announced: { standing, known }, messages: [...withdrawals, ...alerts] };
}

const isBetterReport = (concern: Concern, earlier: Concern): boolean =>
  earlier.provisional === true &&
  earlier.kind === concern.kind &&
  Math.abs(earlier.at - concern.at) < SAME_EVENT_MS;

const BODIES: Record<Alert['kind'], string> = {
  permission: 'Claude Code is waiting for you.',
  error: 'The turn ended with an error.',
  done: 'Claude Code has finished.',
};

function alertFor({ kind, id, label, detail }: Concern, session: Session): Alert {
  return {
    type: 'alert',
    id: `${session.key}-${kind}-${id}`,
    kind,
    sessionId: session.id,
    sessionKey: session.key,
    title: `${session.project}: ${oneLine(label)}`,
    subtitle: session.title === session.project ? null : session.title,
    body: oneLine(detail ?? '') || BODIES[kind],
  };
}

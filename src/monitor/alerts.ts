// One alert for each cause, withdrawn when the cause is gone.
import { oneLine } from '../protocol/text';
import type { Cause } from './activity';
import type { Row } from './reconcile';
import type { Alert, Session, Withdrawal } from './snapshot';

/** One session's alerts. */
export interface Announced {
  /** The present causes. Those that were passed over in silence have no `alertId`. */
  standing: { cause: Cause; alertId?: string }[];
  /** Ids of recent causes, so that one which comes back stays quiet. */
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
  const causes = row?.causes ?? [];
  const isPresent = ({ cause }: { cause: Cause }): boolean => causes.some(({ id }) => id === cause.id);
  const standing = before.standing.filter(isPresent);
  const gone = new Set(before.standing.filter((item) => !isPresent(item)));
  const fresh = causes.filter(({ id }) => !before.known.includes(id));

  const alerts: Alert[] = [];
  for (const cause of fresh) {
    const predecessor = [...gone].find((item) => isBetterReport(cause, item.cause));
    const alert = row && !predecessor && cause.at >= notBefore ? alertFor(cause, row.session) : undefined;
    if (predecessor) gone.delete(predecessor);
    if (alert) alerts.push(alert);
    standing.push({ cause, alertId: predecessor?.alertId ?? alert?.id });
  }

  const withdrawals = [...gone].flatMap(({ alertId }): Withdrawal[] =>
    alertId ? [{ type: 'withdraw', id: alertId }] : [],
  );
  const known = [...before.known, ...fresh.map(({ id }) => id)].slice(-KNOWN_KEPT);
  return { announced: { standing, known }, messages: [...withdrawals, ...alerts] };
}

const isBetterReport = (cause: Cause, earlier: Cause): boolean =>
  earlier.provisional === true &&
  earlier.kind === cause.kind &&
  Math.abs(earlier.at - cause.at) < SAME_EVENT_MS;

const BODIES: Record<Alert['kind'], string> = {
  permission: 'Claude Code is waiting for you.',
  error: 'The turn ended with an error.',
  done: 'Claude Code has finished.',
};

function alertFor({ kind, id, label, detail }: Cause, session: Session): Alert {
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

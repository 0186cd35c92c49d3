// Raises one alert for each cause (a prompt, an error or a finished turn), and withdraws it when the cause is gone or
// seen.
import { agentOf } from '../agents/list';
import type { Alert, Caption, AlertCause, Rewording, Withdrawal } from '../model/alert';
import type { Row } from '../model/row';
import { lineOrNull } from '../model/secrets';
import type { Session } from '../model/session';
import { oneLine } from '../model/text';

interface OpenCause {
  cause: AlertCause;
  /** Absent when no alert was raised for the cause. */
  alertId?: string;
}

/** One session's alerts. */
export interface Announced {
  open: OpenCause[];
  /** The ids of recent causes, so that a cause which comes back raises no second alert. */
  known: string[];
}

export const NOTHING_ANNOUNCED: Announced = { open: [], known: [] };

const MOST_KNOWN_IDS = 256;
/** Two provisional causes this close in time describe the same event. */
const SAME_EVENT_MS = 2000;
/** On a busy machine, the hook that explains a wait can start this long after the wait began. */
const SLOWEST_HOOK_MS = 10_000;

type AlertMessage = Alert | Rewording | Withdrawal;

/** Alert causes older than `notBefore` are noted without an alert. */
export function announce(
  before: Announced,
  row: Row | undefined,
  notBefore: number,
): { announced: Announced; messages: AlertMessage[] } {
  const alertCauses = row?.alertCauses ?? [];
  const isPresent = ({ cause }: OpenCause): boolean =>
    alertCauses.some(({ id, isSeen }) => id === cause.id && !isSeen);
  const open = before.open.filter(isPresent);
  const gone = new Set(before.open.filter((item) => !isPresent(item)));
  const fresh = alertCauses.filter(({ id }) => !before.known.includes(id));

  const messages: AlertMessage[] = [];
  for (const cause of fresh) {
    if (!row) break;
    const alert = alertFor(cause, row.session);
    const predecessor = [...gone].find((item) => isBetterReport(cause, item.cause));
    if (predecessor) {
      gone.delete(predecessor);
      const { alertId } = predecessor;
      if (alertId && !saysTheSame(cause, predecessor.cause))
        messages.push({ ...alert, type: 'reword', id: alertId });
      open.push({ cause, alertId });
    } else if (cause.isOld || cause.at < notBefore) open.push({ cause });
    // The JSON stream reports every finished turn. So a turn that ended in front of the user raises an alert too, which
    // is withdrawn at once.
    else if (cause.isSeen) messages.push(alert, { type: 'withdraw', id: alert.id });
    else {
      messages.push(alert);
      open.push({ cause, alertId: alert.id });
    }
  }

  const withdrawals = [...gone].flatMap(({ alertId }): Withdrawal[] =>
    alertId ? [{ type: 'withdraw', id: alertId }] : [],
  );
  const known = [...before.known, ...fresh.map(({ id }) => id)].slice(-MOST_KNOWN_IDS);
  return { announced: { open, known }, messages: [...withdrawals, ...messages] };
}

function isBetterReport(cause: AlertCause, earlier: AlertCause): boolean {
  if (!earlier.provisional || earlier.kind !== cause.kind) return false;
  return Math.abs(earlier.at - cause.at) < (cause.provisional ? SAME_EVENT_MS : SLOWEST_HOOK_MS);
}

const saysTheSame = (a: Caption, b: Caption): boolean => a.label === b.label && a.detail === b.detail;

const BODIES: Record<Alert['kind'], (agent: string) => string> = {
  permission: (agent) => `${agent} is waiting for you.`,
  error: () => 'The turn ended with an error.',
  done: (agent) => `${agent} has finished.`,
};

function alertFor({ kind, id, label, detail }: AlertCause, session: Session): Alert {
  return {
    type: 'alert',
    id: `${session.key}-${kind}-${id}`,
    kind,
    sessionId: session.id,
    sessionKey: session.key,
    title: `${session.project}: ${oneLine(label)}`,
    subtitle: session.title === session.project ? null : session.title,
    body: lineOrNull(detail) ?? BODIES[kind](agentOf(session).name),
  };
}

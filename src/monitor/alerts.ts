// One alert for each concern, withdrawn when the concern is gone or seen.
import { agentOf } from '../agents/list';
import type { Alert, Caption, Concern, Rewording, Withdrawal } from '../model/alert';
import type { Row } from '../model/row';
import { lineOrNull } from '../model/secrets';
import type { Session } from '../model/session';
import { oneLine } from '../model/text';

interface NotedConcern {
  concern: Concern;
  /** Absent when it was passed over in silence. */
  alertId?: string;
}

/** One session's alerts. */
export interface Announced {
  standing: NotedConcern[];
  /** Ids of recent concerns, so that one which comes back stays quiet. */
  known: string[];
}

export const NOTHING_ANNOUNCED: Announced = { standing: [], known: [] };

const KNOWN_KEPT = 256;
/** Two reports this close together are of the same thing. */
const SAME_EVENT_MS = 2000;
/** On a busy machine, the hook that explains a wait can start this long after it began. */
const SLOWEST_HOOK_MS = 10_000;

type AlertMessage = Alert | Rewording | Withdrawal;

/** Concerns older than `notBefore` are noted without an alert. */
export function announce(
  before: Announced,
  row: Row | undefined,
  notBefore: number,
): { announced: Announced; messages: AlertMessage[] } {
  const concerns = row?.concerns ?? [];
  const isPresent = ({ concern }: NotedConcern): boolean =>
    concerns.some(({ id, isSeen }) => id === concern.id && !isSeen);
  const standing = before.standing.filter(isPresent);
  const gone = new Set(before.standing.filter((item) => !isPresent(item)));
  const fresh = concerns.filter(({ id }) => !before.known.includes(id));

  const news: AlertMessage[] = [];
  for (const concern of fresh) {
    if (!row) break;
    const alert = alertFor(concern, row.session);
    const predecessor = [...gone].find((item) => isBetterReport(concern, item.concern));
    if (predecessor) {
      gone.delete(predecessor);
      const { alertId } = predecessor;
      if (alertId && !saysTheSame(concern, predecessor.concern))
        news.push({ ...alert, type: 'reword', id: alertId });
      standing.push({ concern, alertId });
    } else if (concern.isOld || concern.at < notBefore) standing.push({ concern });
    // The stream tells of every finished turn, also of one that ended in front of the user.
    else if (concern.isSeen) news.push(alert, { type: 'withdraw', id: alert.id });
    else {
      news.push(alert);
      standing.push({ concern, alertId: alert.id });
    }
  }

  const withdrawals = [...gone].flatMap(({ alertId }): Withdrawal[] =>
    alertId ? [{ type: 'withdraw', id: alertId }] : [],
  );
  const known = [...before.known, ...fresh.map(({ id }) => id)].slice(-KNOWN_KEPT);
  return { announced: { standing, known }, messages: [...withdrawals, ...news] };
}

function isBetterReport(concern: Concern, earlier: Concern): boolean {
  if (!earlier.provisional || earlier.kind !== concern.kind) return false;
  return Math.abs(earlier.at - concern.at) < (concern.provisional ? SAME_EVENT_MS : SLOWEST_HOOK_MS);
}

const saysTheSame = (a: Caption, b: Caption): boolean => a.label === b.label && a.detail === b.detail;

const BODIES: Record<Alert['kind'], (agent: string) => string> = {
  permission: (agent) => `${agent} is waiting for you.`,
  error: () => 'The turn ended with an error.',
  done: (agent) => `${agent} has finished.`,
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
    body: lineOrNull(detail) ?? BODIES[kind](agentOf(session).name),
  };
}

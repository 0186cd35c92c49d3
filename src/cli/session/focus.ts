import type { Arrival } from '../../model/arrival';
import { inListOrder, needsUser } from '../../model/list-order';
import type { Snapshot } from '../../model/snapshot';
import { goTo } from '../../monitor/actions';
import type { Monitor } from '../../monitor/monitor';
import { goToNext } from '../../monitor/next';
import { UsageError } from '../command';
import { CCPERCH } from '../command-name';
import { complain, remark } from '../output';
import { withAllSessions, withSessionsFor } from './lookup';
import { hasSessionNamed, named } from './naming';

export async function goToSession(name: string | undefined, { next }: { next?: true }): Promise<void> {
  if (next && name !== undefined) throw new UsageError('--next takes no name');
  const { moved, problem } =
    name === undefined
      ? await withAllSessions(isUserNeeded, next ? goToNext : goToMostUrgent)
      : await goToNamed(name);
  if (problem) (moved ? remark : complain)(problem);
}

const isUserNeeded = ({ sessions }: Snapshot): boolean => sessions.some(needsUser);

const goToNamed = (name: string): Promise<Arrival> =>
  withSessionsFor(name, hasSessionNamed(name), (monitor) =>
    goTo(monitor, named(monitor.snapshot.sessions, name).key),
  );

function goToMostUrgent(monitor: Monitor): Promise<Arrival> {
  const session = inListOrder(monitor.snapshot.sessions).find(needsUser);
  if (!session) throw new Error(`No session is waiting. Name one that ${CCPERCH} status shows.`);
  return goTo(monitor, session.key);
}

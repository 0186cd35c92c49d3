import { inListOrder, needsUser } from '../../model/list-order';
import type { Session } from '../../model/session';
import { goTo } from '../../monitor/actions';
import { goToNext } from '../../monitor/next';
import { withMonitor } from '../../monitor/start';
import { UsageError, type Flags } from '../command';
import { CCPERCH } from '../command-name';
import { complain, remark } from '../output';
import { isKnownId, named } from './naming';

export async function goToSession({ next }: Flags, [name]: string[]): Promise<void> {
  if (next && name !== undefined) throw new UsageError('--next takes no name');
  const { moved, problem } = await withMonitor(
    (monitor) => {
      if (next) return goToNext(monitor);
      const { sessions } = monitor.snapshot;
      return goTo(monitor, (name === undefined ? mostUrgent(sessions) : named(sessions, name)).key);
    },
    isKnownId(name ?? ''),
  );
  if (problem) (moved ? remark : complain)(problem);
}

function mostUrgent(sessions: Session[]): Session {
  const session = inListOrder(sessions).find(needsUser);
  if (!session) throw new Error(`No session is waiting. Name one that ${CCPERCH} status shows.`);
  return session;
}

// After /rewind, the session's files still describe the turn that was taken back, until the next message.
import { finished } from '../../../model/activity';
import type { ReplySummary } from '../../../model/reply-summary';
import type { RegistryEntry } from '../formats/registry-entry';
import type { Rewind } from '../formats/transcript-end';
import type { ModReport } from '../store/mod-report';
import type { Activity } from './activity';
import type { Timeline } from './timeline';

/** The rewind that the mod reported, unless a turn has begun since. Exiting or resuming undoes a rewind too. */
export function rewindInForce(
  { turn }: Timeline,
  entry?: RegistryEntry,
  report?: ModReport,
): Rewind | undefined {
  const rewind = report?.rewind;
  return rewind && rewind.at > Math.max(turn?.at ?? 0, entry?.startedAt ?? 0) ? rewind : undefined;
}

/** The user chose that point themselves, so its reply is not unread. */
export const afterRewind = ({ since }: Activity, keptReply?: ReplySummary): Activity => ({
  ...finished({ endedAt: since, seenAt: since, since }, keptReply),
  alertCauses: [],
});

import type { RegistryRecord } from './registry';

/** A registry record, with what only its succession of versions can tell. */
export interface RegistryEntry extends RegistryRecord {
  configDir: string;
  /** When the status became what it is. Dialogs that follow each other share one. */
  since: number;
  /** While waiting: requests older than this were answered in an earlier wait. */
  askedAfter: number;
}

/** How long before its dialog a request's hook may have started. */
const REQUEST_LEAD_MS = 2000;

export function followRecord(
  previous: RegistryEntry | undefined,
  record: RegistryRecord,
  configDir: string,
  now: number,
): RegistryEntry {
  if (previous && continues(previous, record)) {
    return { ...record, configDir, since: previous.since, askedAfter: previous.askedAfter };
  }
  const since = record.statusUpdatedAt ?? (previous ? now : (record.startedAt ?? now));
  const lastAnswer = previous && previous.status !== 'waiting' ? previous.since : 0;
  return { ...record, configDir, since, askedAfter: Math.max(lastAnswer, since - REQUEST_LEAD_MS) };
}

/** A new time alone means that a change in between was missed. With a new reason, it is the next dialog. */
const continues = (previous: RegistryRecord, record: RegistryRecord): boolean =>
  previous.status === record.status &&
  (previous.statusUpdatedAt === record.statusUpdatedAt || previous.waitingFor !== record.waitingFor);

/** What the registry says a session is doing. Undefined when it doesn't say, or not in words we know. */
export function verdictOf({
  status,
  waitingFor,
  parkedJobId,
}: RegistryEntry): 'idle' | 'working' | 'waiting' | undefined {
  switch (status) {
    case 'idle':
    case 'shell':
      return 'idle';
    case 'busy':
      // A turn sent to the background leaves this record busy for good. The job has a record of its own.
      return parkedJobId ? 'idle' : 'working';
    case 'waiting':
      return waitingFor === 'dialog open' ? 'idle' : 'waiting';
    default:
      return undefined;
  }
}

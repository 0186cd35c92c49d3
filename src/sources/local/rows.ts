import type { RegistryEntry } from '../../claude/registry-entry';
import { EMPTY_TRANSCRIPT, type Transcript } from '../../claude/transcript';
import type { Row } from '../../model/row';
import type { Session } from '../../model/session';
import { oneLine } from '../../model/text';
import type { SessionState } from '../../protocol/facts';
import { activityOf } from './activity';
import { identityOf, lineOrNull, placeOf, transcriptPathOf } from './identity';
import { liveSessions, type IsAlive, type LiveSession } from './live-sessions';
import { timelineOf } from './timeline';

/** Everything that is known at one moment. Any part may be empty. */
export interface Evidence {
  states: readonly SessionState[];
  entries: readonly RegistryEntry[];
  isAlive: IsAlive;
  transcriptAt: (file: string) => Transcript;
}

/** A script answers a request at once. One that stays open this long has a person behind it. */
const PERSON_DELAY_MS = 2000;
const SDK_EDITORS = ['sdk-ts', 'sdk-py'];

/** The true state of every live session, by key. `previous` is the last result. */
export function rowsFrom(
  evidence: Evidence,
  previous: ReadonlyMap<string, Row>,
  now: number,
): Map<string, Row> {
  const rows = new Map<string, Row>();
  for (const live of liveSessions(evidence.states, evidence.entries, evidence.isAlive, now)) {
    const file = transcriptPathOf(live);
    const transcript = file ? evidence.transcriptAt(file) : EMPTY_TRANSCRIPT;
    rows.set(live.key, rowOf(live, transcript, previous.get(live.key), now));
  }
  return rows;
}

function rowOf(live: LiveSession, transcript: Transcript, previous: Row | undefined, now: number): Row {
  const place = placeOf(live);
  const timeline = timelineOf(live.facts, transcript, now);
  const {
    status,
    label,
    detail,
    since,
    concerns,
    reviewAt = Infinity,
  } = activityOf(timeline, live.entry, now);

  const entrypoint = place.entrypoint ?? 'cli';
  const provenAt =
    SDK_EDITORS.includes(entrypoint) && status === 'permission' ? since + PERSON_DELAY_MS : Infinity;
  const attended = !entrypoint.startsWith('sdk') || previous?.session.attended === true || now >= provenAt;

  const session: Session = {
    id: live.id,
    status,
    attended,
    ...identityOf(live, place.cwd, transcript),
    label: oneLine(label),
    detail: lineOrNull(detail),
    since: Math.round(since),
    agents:
      status === 'idle'
        ? []
        : timeline.agents
            .map(({ id, type }) => ({ id, type: lineOrNull(type) }))
            .sort((a, b) => a.id.localeCompare(b.id)),
    key: live.key,
    pid: live.pid ?? null,
    unread: concerns.some(({ kind }) => kind === 'done'),
    requests: [],
    muted: false,
    background: place.jobId !== undefined,
    costUsd: null,
    cacheExpiresAt: null,
    host: null,
    reachable: true,
  };
  return {
    session,
    place,
    concerns,
    turnBeganAt: timeline.turnBegan,
    isInFront: false,
    glancedAt: 0,
    reviewAt: Math.min(reviewAt, attended ? Infinity : provenAt),
  };
}

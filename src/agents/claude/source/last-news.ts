// How each session that no longer runs came to its end, as far as its files tell.
import { isScripted } from '../formats/registry';
import type { RegistryEntry } from '../formats/registry-entry';
import { latest, type Fact } from '../store/facts';
import type { Evidence } from './evidence';
import { isSession } from './live-sessions';
import { runsOf } from './runs';

export interface LastNews {
  id: string;
  at: number;
  /** By a crash, a closed terminal or a reboot. */
  isCutOff: boolean;
  facts: readonly Fact[];
  entry?: RegistryEntry;
}

/** The files that a session leaves are all written within this time of its end. */
export const SETTLES_MS = 2000;

export const wasScripted = ({ entry, facts }: LastNews): boolean =>
  isScripted(entry?.entrypoint ?? latest(facts, 'origin')?.entrypoint);

/** Of a dead record, a dead run and a tombstone of one session, the latest speaks for it. */
export function lastNewsIn({ states, tombstones, entries, isAlive }: Evidence): LastNews[] {
  const byId = new Map<string, LastNews>();
  const consider = (news: LastNews, lastWrittenAt = news.at): void => {
    const known = byId.get(news.id);
    // A script that was never prompted, such as `claude --resume` with no terminal, has not resumed anything.
    const changedNothing = wasScripted(news) && !latest(news.facts, 'prompt');
    if (!known || (known.at <= lastWrittenAt && (!changedNothing || wasScripted(known))))
      byId.set(news.id, news);
  };

  for (const entry of entries.filter((entry) => isSession(entry) && isAlive(entry) === false)) {
    consider({ id: entry.sessionId, at: entry.since, isCutOff: true, facts: [], entry });
  }
  for (const { id, facts, claim } of states.flatMap(runsOf)) {
    if (!claim || isAlive(claim) !== false) continue;
    const known = byId.get(id);
    const entry = known?.entry?.pid === claim.pid ? known.entry : undefined;
    consider({ id, at: Math.max(known?.at ?? 0, facts.at(-1)?.at ?? 0), isCutOff: true, facts, entry });
  }
  for (const { id, facts } of tombstones) {
    const end = latest(facts, 'end');
    if (end) consider({ id, at: end.at, isCutOff: end.isCutOff === true, facts }, end.at + SETTLES_MS);
  }
  // The dead record stays behind when a session is resumed on another machine. A state file outranks a tombstone.
  const files = new Map([...tombstones, ...states].map((file) => [file.id, file]));
  return [...byId.values()].filter(({ id }) => !files.get(id)?.isElsewhere);
}

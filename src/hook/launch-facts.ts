// What a session's events don't say, and the hook finds out once: how it was started, and what it was cleared from.
import path from 'node:path';
import { restrictionsIn } from '../agents/claude/formats/restrictions';
import { MOST_FORMER_IDS } from '../model/ids';
import { all, latest, type Fact, type FactOf } from '../agents/claude/store/facts';
import { readState, STATE_FILE_NAME } from '../agents/claude/store/state-file';
import { listFolder, statOf } from '../system/files';
import { argumentsOf, describeProcesses } from '../system/processes';
import type { HookEvent } from './event';
import { FOLDERS } from '../agents/claude/store/folders';

/** At a /clear, the old session's end comes at most this long before the new one's start. */
const CLEAR_TAKES_MS = 60_000;

/** The facts to store along with `news`. `known` is all that is stored of the session so far. */
export function backgroundFacts(event: HookEvent, news: readonly Fact[], known: readonly Fact[]): Fact[] {
  const origin = latest(news, 'origin');
  if (!origin?.pid) return [];
  const { at, pid } = origin;
  const isStart = latest(news, 'start') !== undefined;
  // Asking costs a `ps` on a Mac, so a session's later events don't.
  const isLaunchKnown = !isStart && all(known, 'launch').some((launch) => launch.pid === pid);
  const formerIds =
    event.source === 'clear' ? idsBeforeClear(event.session_id, pid) : latest(known, 'lineage')?.formerIds;
  return [
    ...(isLaunchKnown ? [] : launchOf(origin, pid)),
    ...(isStart && formerIds ? [{ kind: 'lineage' as const, at, pid, formerIds }] : []),
  ];
}

function launchOf({ at, cwd }: FactOf<'origin'>, pid: number): Fact[] {
  const [claude] = describeProcesses([pid]);
  // A `ps` that failed gives no name. The next event asks again.
  if (!claude?.name) return [];
  const args = argumentsOf(claude);
  return [
    { kind: 'launch', at, pid, restrictions: args === undefined ? undefined : restrictionsIn(args, cwd) },
  ];
}

/** The session that this process ran last, after those that it was cleared from in turn. */
function idsBeforeClear(newId: string, pid: number): string[] | undefined {
  const filesIn = (folder: string): string[] =>
    listFolder(folder).flatMap((name) => (STATE_FILE_NAME.test(name) ? [path.join(folder, name)] : []));
  const isRecent = (file: string): boolean =>
    Math.abs(Date.now() - (statOf(file)?.mtimeMs ?? 0)) < CLEAR_TAKES_MS;
  // A state file is still there if the hook for its end was killed.
  const files = [...filesIn(FOLDERS.tombstones.path).filter(isRecent), ...filesIn(FOLDERS.sessions.path)];
  const [last] = files
    .flatMap((file) => readState(file) ?? [])
    .map(({ id, facts }) => ({ id, facts: facts.filter((fact) => fact.pid === pid) }))
    .filter(({ id, facts }) => id !== newId && facts.length > 0)
    .sort((a, b) => (b.facts.at(-1)?.at ?? 0) - (a.facts.at(-1)?.at ?? 0));
  if (!last) return undefined;
  const ids = [...(latest(last.facts, 'lineage')?.formerIds ?? []), last.id];
  return ids.slice(-MOST_FORMER_IDS);
}

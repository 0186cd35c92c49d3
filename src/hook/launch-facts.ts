// Facts are the entries in a session's state file. No event carries these two, so the hook finds them out itself, once:
// the options that Claude Code was started with, and the ids that the session had before a /clear or /branch.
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
const LONGEST_CLEAR_MS = 60_000;

/** Returns the facts to store along with `newFacts`. `known` is all that is stored of the session so far. */
export function launchFacts(event: HookEvent, newFacts: readonly Fact[], known: readonly Fact[]): Fact[] {
  const origin = latest(newFacts, 'origin');
  if (!origin?.pid) return [];
  const { at, pid } = origin;
  const isStart = latest(newFacts, 'start') !== undefined;
  // Reading the process's arguments costs a `ps` on a Mac, so it is done once for each process.
  const isLaunchKnown = !isStart && all(known, 'launch').some((launch) => launch.pid === pid);
  // A fork in a process of its own has no earlier session there, and so gets no former ids.
  const hasNewId = event.source === 'clear' || event.source === 'fork';
  const formerIds = hasNewId ? earlierIds(event.session_id, pid) : latest(known, 'lineage')?.formerIds;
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

/** The id of the session that this process ran last, preceded by that session's own former ids. */
function earlierIds(newId: string, pid: number): string[] | undefined {
  const filesIn = (folder: string): string[] =>
    listFolder(folder).flatMap((name) => (STATE_FILE_NAME.test(name) ? [path.join(folder, name)] : []));
  const isRecent = (file: string): boolean =>
    Math.abs(Date.now() - (statOf(file)?.mtimeMs ?? 0)) < LONGEST_CLEAR_MS;
  // An ended session normally has a tombstone (a file in `ended/`). If the hook for its end was killed, it still has
  // its state file instead, so both folders are searched.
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

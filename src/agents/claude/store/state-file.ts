// Reads and updates a session's state file, which lists facts: timed entries such as a prompt or a tool call. When the
// session ends, a tombstone replaces the state file. That is a file of the same format with only the few facts still
// needed.
import * as v from 'valibot';
import { isFromFuture } from '../../../model/clock';
import { SessionId } from '../../../model/ids';
import { whereIs } from '../../../system/pid-domain';
import { pidExists } from '../../../system/processes';
import { listOf, StoredFile } from '../../../system/stored-file';
import { all, Fact, isAbout, latest, STATE_VERSION, type FactOf, type SessionState } from './facts';
import { FOLDERS } from './folders';
import { isEndOfUnusedResume, isOnlyTombstone, mergeFacts } from './merge';

export const STATE_FILE_NAME = /(?<!\.damaged(-\d+)?)\.json$/;

const StateFile = v.object({ version: v.literal(STATE_VERSION), id: SessionId, facts: listOf(Fact) });

const stored = (file: string): StoredFile<v.InferOutput<typeof StateFile>> =>
  new StoredFile(file, { schema: StateFile, fresh: { version: STATE_VERSION, id: '', facts: [] } });

export const stateFileOf = (id: string): string => FOLDERS.sessions.file(`${id}.json`);

export const tombstoneOf = (id: string): string => FOLDERS.tombstones.file(`${id}.json`);

/** Undefined when the file is missing, corrupt or of another version. */
export function readState(file: string): SessionState | undefined {
  const { state, value } = stored(file).inspect();
  return state === 'whole' ? { id: value.id, facts: migrate(value.facts) } : undefined;
}

/** Brings the facts that an earlier release stored into today's shape. */
function migrate(facts: Fact[]): Fact[] {
  const [origin, ...otherOrigins] = all(facts, 'origin');
  return facts.map((fact) => {
    // Release 0.1.0 named the process only in the file's one origin, and gave a request no token.
    const needsPid = origin?.pid && otherOrigins.length === 0 && !fact.pid && fact.kind !== 'end';
    const withPid = needsPid ? { ...fact, pid: origin.pid } : fact;
    if (withPid.kind !== 'request' || withPid.token) return withPid;
    return { ...withPid, token: `${withPid.key}-${Math.round(withPid.at)}` };
  });
}

/**
 * Merges facts into a session's file. An `end` that nothing follows leaves only a tombstone. `addTo` may give further
 * facts, and is called with the facts that are already stored.
 */
export function recordFacts(
  id: string,
  given: readonly Fact[],
  addTo: (stored: Fact[]) => Fact[] = () => [],
): Promise<void> {
  const [state, tombstone] = [stored(stateFileOf(id)), stored(tombstoneOf(id))];
  const write = (file: typeof state, facts: Fact[]): void =>
    void file.updateInLock(() => ({ version: STATE_VERSION, id, facts }));

  return state.withLock(() => {
    const [facts, endFacts] = [state.readForUpdate().facts, tombstone.readForUpdate().facts];
    if (isEndOfUnusedResume([...facts, ...endFacts], given)) return;
    const newFacts = [...addTo([...endFacts, ...facts]), ...given];
    const known = [...withoutPredecessors(migrate(facts), newFacts), ...all(endFacts, 'end')];
    const merged = mergeFacts(withoutFutureStamps(known, newFacts), newFacts);

    // The tombstone is written first, so that no reader sees a session that has neither file.
    const end = latest(newFacts, 'end');
    if (end && merged.includes(end)) write(tombstone, [...factsThatOutlive(end, known), ...newFacts]);
    if (isOnlyTombstone(merged)) FOLDERS.sessions.delete(state.path);
    else write(state, merged);
  });
}

/** These kinds of fact hold for as long as the process runs, whatever the clock says. */
const isLasting = ({ kind }: Fact): boolean => kind === 'launch' || kind === 'lineage';

/**
 * After the clock was set back, a fact stamped in the future would seem newer than every new fact. So such a fact is
 * dropped or, if it is of a lasting kind, dated just before the new facts.
 */
function withoutFutureStamps(known: readonly Fact[], newFacts: readonly Fact[]): Fact[] {
  const beforeNews = Math.min(...newFacts.map(({ at }) => at)) - 1;
  return known.flatMap((fact) => {
    if (!isFromFuture(fact, Date.now())) return [fact];
    return isLasting(fact) ? [{ ...fact, at: beforeNews }] : [];
  });
}

/** The facts that go into the tombstone: those needed to resume a cut-off session, and to keep it muted afterwards. */
function factsThatOutlive(end: FactOf<'end'>, known: readonly Fact[]): Fact[] {
  const own = known.filter((fact) => isAbout(end.pid, fact));
  const toResume = end.isCutOff ? [...all(known, 'prompt'), ...all(own, 'launch'), ...all(own, 'mode')] : [];
  return [...all(own, 'lineage'), ...toResume];
}

/** A container that was started again has another namespace, so its earlier process counts as dead too. */
const hasDied = (origin: FactOf<'origin'>): boolean =>
  origin.pid !== undefined && whereIs(origin) !== 'otherMachine' && !pidExists(origin.pid);

/** When a process resumes a session, this drops the facts of the session's earlier processes that have died. */
function withoutPredecessors(facts: Fact[], newFacts: readonly Fact[]): Fact[] {
  const [writer] = newFacts;
  const predecessors = all(facts, 'origin').filter(
    (origin) => writer?.pid && origin.pid !== writer.pid && origin.at < writer.at && hasDied(origin),
  );
  return facts.filter((fact) => !predecessors.some(({ pid }) => pid === fact.pid));
}

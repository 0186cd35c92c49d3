// After /new beside other terminals, Codex's log takes 11 s to prove which terminal has turned to the new thread. The
// number of the daemon's connections points to one at once, but can mislead: connections come late on a busy machine,
// and outlive their thread. So the likely terminal only decides which row shows the thread. It never gives a row a pid.
import { applyRules, isSettled, settledPids, type Client, type Opening, type Rule } from './openings';

/** The daemon keeps this many connections to a terminal for each thread that it has loaded for that terminal. */
const CONNECTIONS_PER_THREAD = 2;

/** Looks for the terminals that have more connections than their known threads explain. */
const byConnectionCount: Rule = (opening, all, clients) => {
  const loads = all.filter(({ kind }) => kind === 'load');
  const unsettled = loads.filter((load) => !isSettled(load));
  const unexplained = new Map(
    clients.map(({ pid, connections }) => {
      const explained = settledPids(loads).filter((each) => each === pid).length;
      return [pid, Math.max(0, Math.floor(connections / CONNECTIONS_PER_THREAD) - explained)];
    }),
  );
  const total = [...unexplained.values()].reduce((sum, count) => sum + count, 0);
  if (opening.kind !== 'load' || total > unsettled.length) return undefined;
  const needsAll = (pid: number): boolean =>
    unexplained.get(pid) === unsettled.filter(({ pids }) => pids.includes(pid)).length;
  if (opening.pids.some(needsAll)) return opening.pids.filter(needsAll);
  return total === unsettled.length ? opening.pids.filter((pid) => unexplained.get(pid)) : undefined;
};

/** A terminal that has no other thread was probably started to join this one, but may be at a dialog of its start-up. */
const byHavingNoThread: Rule = (opening, all, clients) => {
  const hasNoOther = ({ pid, connections }: Client): boolean =>
    connections === 0 && all.every((other) => other.pids.includes(pid) === (other === opening));
  return opening.kind === 'join' ? clients.filter(hasNoOther).map(({ pid }) => pid) : undefined;
};

/** Where the connections tell nothing now, an opening keeps the terminal that they pointed to before. */
export function withLikelyTerminals(openings: readonly Opening[], clients: readonly Client[]): Opening[] {
  const counted = applyRules([byConnectionCount, byHavingNoThread], openings, clients);
  return openings.map((opening, index) => {
    const [likely = opening.likely] = settledPids(counted.slice(index, index + 1));
    const isPossible = likely !== undefined && !isSettled(opening) && opening.pids.includes(likely);
    return { ...opening, likely: isPossible ? likely : undefined };
  });
}

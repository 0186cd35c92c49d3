// Guesses which terminal has switched to a Codex thread. Such a switch is called an opening, and it is settled once
// only one of its candidate terminals (`pids`) is left. After /new with other terminals open, Codex's log takes 11 s to
// settle it. The number of connections from Codex's daemon to each terminal suggests an answer at once, but can
// mislead: connections come late on a busy machine, and outlive their thread. So the guess only decides which row shows
// the thread. It never gives a row a pid.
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
  const totalUnexplained = [...unexplained.values()].reduce((sum, count) => sum + count, 0);
  if (opening.kind !== 'load' || totalUnexplained > unsettled.length) return undefined;
  // A terminal with an unexplained thread for every unsettled load that it is a candidate for must have made them all.
  const madeAllItsLoads = (pid: number): boolean =>
    unexplained.get(pid) === unsettled.filter(({ pids }) => pids.includes(pid)).length;
  if (opening.pids.some(madeAllItsLoads)) return opening.pids.filter(madeAllItsLoads);
  return totalUnexplained === unsettled.length
    ? opening.pids.filter((pid) => unexplained.get(pid))
    : undefined;
};

/**
 * A `join` is an opening of a thread that was loaded already. A terminal that has no other thread was probably started
 * to join this one. That is only a guess, because the terminal may still be showing a start-up dialog.
 */
const byHavingNoThread: Rule = (opening, all, clients) => {
  const hasNoOther = ({ pid, connections }: Client): boolean =>
    connections === 0 && all.every((other) => other.pids.includes(pid) === (other === opening));
  return opening.kind === 'join' ? clients.filter(hasNoOther).map(({ pid }) => pid) : undefined;
};

/** Sets each opening's `likely` terminal. If the connections suggest none now, the earlier guess is kept. */
export function withLikelyTerminals(openings: readonly Opening[], clients: readonly Client[]): Opening[] {
  const counted = applyRules([byConnectionCount, byHavingNoThread], openings, clients);
  return openings.map((opening, index) => {
    const [likely = opening.likely] = settledPids(counted.slice(index, index + 1));
    const isPossible = likely !== undefined && !isSettled(opening) && opening.pids.includes(likely);
    return { ...opening, likely: isPossible ? likely : undefined };
  });
}

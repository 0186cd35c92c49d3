// Cuts a day with a fault down to the few steps that matter, by playing it again without the others.
import { playDay } from './day';

/** No further try begins after this long. */
const SHRINK_TIMEOUT_MS = 4 * 60_000;

/** Only the sessions that take part, and the one with the fault. */
const withSteps = (day, steps, fault) => ({
  ...day,
  steps,
  cast: day.cast.filter(({ name }) => name === fault.who || steps.some(({ who }) => who === name)),
});

/** Shorter lists of steps, the boldest first. */
function* shorter(steps, fault) {
  const who = fault.who ?? steps.findLast((step) => step.who)?.who;
  const own = steps.filter((step) => step.who === who || step === steps.at(-1));
  const lastInput = own.findLastIndex((step) => step.turn);
  if (lastInput >= 0)
    yield own.with(lastInput, { ...own[lastInput], action: 'type a prompt' }).slice(lastInput);
  yield own;
  for (const other of new Set(steps.map((step) => step.who)))
    if (other !== who) yield steps.filter((step) => step.who !== other);
  for (let size = Math.floor(steps.length / 2); size >= 1; size = Math.floor(size / 2))
    for (let from = 0; from + size < steps.length; from += size) yield steps.toSpliced(from, size);
}

/** Returns the shortest day that was seen to have the same kind of fault, with its outcome. */
export async function shrink(day, outcome, cli) {
  const endsAt = Date.now() + SHRINK_TIMEOUT_MS;
  const [fault] = outcome.faults;
  const tried = new Set();
  let best = { day: { ...day, steps: outcome.steps }, outcome };
  while (Date.now() < endsAt) {
    const { steps } = best.day;
    const next = shorter(steps, fault).find(
      (fewer) => fewer.length < steps.length && !tried.has(JSON.stringify(fewer)),
    );
    if (!next) break;
    tried.add(JSON.stringify(next));
    const shortDay = withSteps(day, next, fault);
    const again = await playDay(shortDay, { cli, endsAt });
    if (again.faults.some(({ kind }) => kind === fault.kind))
      best = { day: { ...shortDay, steps: again.steps }, outcome: again };
  }
  return best;
}

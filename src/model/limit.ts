import * as v from 'valibot';
import { recency } from './clock';
import { Amount, Id, Line, Time } from './fields';
import { oneLine } from './text';

/** How much is spent of one usage window, such as five hours, of an account (one of an agent's config folders). */
export const Limit = v.object({
  /** The agent's folder, with `~` for the home. A remote's starts with its name and a colon. */
  account: Line,
  /** `five_hour`, `seven_day`, or whatever else the agent reports. */
  kind: Line,
  percentUsed: Amount,
  resetsAt: Time,
  agent: Id,
  /** What the agent calls a limit that applies to one model only, such as `GPT-6-Spark weekly`. */
  name: v.optional(Line),
});

export type Limit = v.InferOutput<typeof Limit>;

/** A limit as an agent reported it at the time `at`. */
export type LimitReading = Limit & { at: number };

/** The newest reading of each window, unless the window has reset since. */
export function newestReadings(readings: readonly LimitReading[], now: number): LimitReading[] {
  const oldestFirst = readings.toSorted((a, b) => recency(a.at, now) - recency(b.at, now));
  const newest = new Map(oldestFirst.map((reading) => [`${reading.account} ${reading.kind}`, reading]));
  return [...newest.values()].filter(({ resetsAt }) => resetsAt > now);
}

/** The limits to show, in a steady order and with their text made harmless. */
export const currentLimits = (readings: readonly LimitReading[], now: number): Limit[] =>
  newestReadings(readings, now)
    .map(({ account, kind, percentUsed, resetsAt, agent, name }) => ({
      account: oneLine(account),
      kind: oneLine(kind),
      percentUsed,
      resetsAt,
      agent,
      ...(name && { name: oneLine(name) }),
    }))
    .sort((a, b) => a.account.localeCompare(b.account) || a.kind.localeCompare(b.kind));

export const isNearlySpent = ({ percentUsed }: Limit): boolean => percentUsed >= 90;

const WINDOW_NAMES = new Map([
  ['five_hour', '5-hour'],
  ['seven_day', 'Weekly'],
]);

export const windowName = ({ kind, name }: Pick<Limit, 'kind' | 'name'>): string =>
  name ?? WINDOW_NAMES.get(kind) ?? kind.replaceAll('_', ' ');

/** Whose limit it is: the agent's name, and the account too if that agent has limits for several. */
export function limitOwner(
  { agent, account }: Limit,
  all: readonly Limit[],
  agents: readonly { id: string; name: string }[],
): string {
  const name = agents.find(({ id }) => id === agent)?.name ?? agent;
  const hasSeveralAccounts = all.some((other) => other.agent === agent && other.account !== account);
  return hasSeveralAccounts ? `${name} (${account})` : name;
}

/** The limits of each owner, in the order of the owners' names. */
export function limitsByOwner(
  limits: readonly Limit[],
  agents: readonly { id: string; name: string }[],
): { owner: string; limits: Limit[] }[] {
  const ownerOf = (limit: Limit): string => limitOwner(limit, limits, agents);
  const owners = [...new Set(limits.map(ownerOf))].sort();
  return owners.map((owner) => ({ owner, limits: limits.filter((limit) => ownerOf(limit) === owner) }));
}

/**
 * The percentage is rounded down, so that it reads 90% only once the limit shows amber, and 100% only once it is
 * spent.
 */
export const shareInWords = (limit: Limit): string =>
  `${windowName(limit)} ${Math.floor(limit.percentUsed)}%`;

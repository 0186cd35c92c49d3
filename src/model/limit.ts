import * as v from 'valibot';
import { Amount, Id, Line, Time } from './fields';

/** How much of one of an account's usage windows is spent. */
export const Limit = v.object({
  /** The agent's folder, with `~` for the home. A remote's starts with its name and a colon. */
  account: Line,
  /** `five_hour`, `seven_day`, or whatever else the agent reports. */
  kind: Line,
  percentUsed: Amount,
  resetsAt: Time,
  agent: Id,
});

export type Limit = v.InferOutput<typeof Limit>;

export const isNearlySpent = ({ percentUsed }: Limit): boolean => percentUsed >= 90;

const WINDOW_NAMES = new Map([
  ['five_hour', '5-hour'],
  ['seven_day', 'Weekly'],
]);

export const windowName = ({ kind }: Pick<Limit, 'kind'>): string =>
  WINDOW_NAMES.get(kind) ?? kind.replaceAll('_', ' ');

/** Limits are labelled with their account only when there are several. */
export const needAccountNames = (limits: readonly Limit[]): boolean =>
  limits.some(({ account }) => account !== limits[0]?.account);

/** Rounded down, so that it reads 90% only once it has turned amber, and 100% only once it is spent. */
export const shareInWords = (limit: Limit): string =>
  `${windowName(limit)} ${Math.floor(limit.percentUsed)}%`;

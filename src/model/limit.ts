/** How much of one of an account's usage windows is spent. */
export interface Limit {
  /** Claude Code's folder, such as `~/.claude`. A remote's starts with its name and a colon. */
  account: string;
  /** `five_hour`, `seven_day`, or whatever else Claude Code reports. */
  kind: string;
  percentUsed: number;
  resetsAt: number;
}

export const isNearlySpent = ({ percentUsed }: Limit): boolean => percentUsed >= 90;

const WINDOW_NAMES = new Map([
  ['five_hour', '5-hour'],
  ['seven_day', 'Weekly'],
]);

export const windowName = ({ kind }: Pick<Limit, 'kind'>): string =>
  WINDOW_NAMES.get(kind) ?? kind.replaceAll('_', ' ');

const USUAL_ACCOUNT = '~/.claude';

/** Limits go without their account's name only when they are all of the usual one. */
export const needAccountNames = (limits: readonly Limit[]): boolean =>
  limits.some(({ account }) => account !== USUAL_ACCOUNT);

/** Rounded down, so that it reads 90% only once it has turned amber, and 100% only once it is spent. */
export const shareInWords = (limit: Limit): string =>
  `${windowName(limit)} ${Math.floor(limit.percentUsed)}%`;

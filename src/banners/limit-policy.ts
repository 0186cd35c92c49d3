// Warns once when a usage limit is nearly reached. A window is the period that a limit covers, such as five hours.
import * as v from 'valibot';
import type { BannerText } from './banner';
import { isNearlySpent, windowName, type Limit } from '../model/limit';
import { clockTime } from '../model/wording';

/** A window that the user has already been warned of. */
export const WarnedWindow = v.object({ account: v.string(), kind: v.string(), resetsAt: v.number() });

export type WarnedWindow = v.InferOutput<typeof WarnedWindow>;

/** The reported reset time of one window can differ by this much from one reading to the next. */
const RESET_TIME_TOLERANCE_MS = 60_000;

export const limitsToWarnOf = (
  limits: readonly Limit[],
  warned: readonly WarnedWindow[],
  now: number,
): Limit[] =>
  limits.filter(
    (limit) =>
      isNearlySpent(limit) &&
      limit.resetsAt > now &&
      !warned.some(
        ({ account, kind, resetsAt }) =>
          account === limit.account && kind === limit.kind && resetsAt + RESET_TIME_TOLERANCE_MS > now,
      ),
  );

export const limitText = (limit: Limit, owner: string, now: number): BannerText => ({
  title: `${windowName(limit)} limit: ${Math.floor(limit.percentUsed)}% used`,
  subtitle: owner,
  body: `It resets at ${clockTime(limit.resetsAt, now)}.`,
});

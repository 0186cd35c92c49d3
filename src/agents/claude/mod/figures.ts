// How each thing that the mod hears changes a session's report.
import type { ModReport } from '../store/mod-report';
import type { Usage } from './engine';

export type Figures = Omit<ModReport, 'version' | 'id' | 'configDir'>;

/** What a session starts from. The terminal's focus and the account's limits outlast the previous one. */
export const takenOver = (stored?: Figures, previous?: Figures): Figures => ({
  ...stored,
  focus: previous?.focus,
  limits: previous?.limits ?? stored?.limits,
});

export function withUsage(figures: Figures, usage: Usage, now: number): Figures {
  const { tokens: used, window: size } = usage.context ?? {};
  return {
    ...figures,
    limits: limitsAfter(figures, usage, now),
    costUsd: usage.cost?.usd,
    context: used !== undefined && size !== undefined ? { used, size } : undefined,
    cacheExpiresAt: usage.promptCache?.expiresAt,
  };
}

/** A measure repeats the last reply's limits. Dated anew, they would outrank another session's newer ones. */
function limitsAfter({ limits, costUsd }: Figures, usage: Usage, now: number): Figures['limits'] {
  const windows = (usage.rateLimits ?? [])
    .map(({ kind, percentUsed, resetsAt = '' }) => ({ kind, percentUsed, resetsAt: Date.parse(resetsAt) }))
    .filter(({ percentUsed, resetsAt }) => Number.isFinite(percentUsed) && Number.isFinite(resetsAt));
  const hasHadReply = (usage.cost?.usd ?? 0) > (costUsd ?? 0);
  const isNew = hasHadReply || JSON.stringify(windows) !== JSON.stringify(limits?.windows);
  return windows.length > 0 && isNew ? { at: now, windows } : limits;
}

export function withFocus(figures: Figures, value: unknown, now: number): Figures {
  const { focus } = figures;
  const isFocused = value === 'focused';
  if ((!isFocused && value !== 'blurred') || isFocused === focus?.isFocused) return figures;
  return { ...figures, focus: { isFocused, at: now, hasBlurred: !isFocused || focus?.hasBlurred === true } };
}

// The usage limits of each account, from the mod's reports and from turns that a limit has ended.
import { homedir } from 'node:os';
import path from 'node:path';
import { defaultConfigDir } from '../formats/config-dir';
import type { Limit } from '../../../model/limit';
import { oneLine } from '../../../model/text';
import { recency } from '../../../model/clock';
import type { ModReport } from '../store/mod-report';
import type { ClaudeRow } from './rows';

type StampedLimit = Omit<Limit, 'agent'> & { at: number };

const accountName = (configDir: string): string =>
  oneLine(configDir.startsWith(`${homedir()}/`) ? `~${configDir.slice(homedir().length)}` : configDir);

/** The newest reading of each window wins, and a window that has reset goes. */
export function limitsFrom(reports: Iterable<ModReport>, rows: readonly ClaudeRow[], now: number): Limit[] {
  const reported = [...reports].flatMap(({ configDir, limits }): StampedLimit[] =>
    (limits?.windows ?? []).map((window) => ({ account: configDir, ...window, at: limits?.at ?? 0 })),
  );
  const spent = rows.flatMap(({ place, transcript: { failure } }): StampedLimit[] =>
    failure?.limit
      ? [
          {
            account: path.resolve(place.configDir ?? defaultConfigDir()),
            percentUsed: 100,
            ...failure.limit,
            at: failure.at,
          },
        ]
      : [],
  );
  // Those from the future were taken before the clock was set back, so they come before all others.
  const timeOf = (limit: StampedLimit): number => recency(limit.at, now);
  const oldestFirst = [...reported, ...spent].sort((a, b) => timeOf(a) - timeOf(b));
  const newest = new Map(oldestFirst.map((limit) => [`${limit.account} ${limit.kind}`, limit]));
  return [...newest.values()]
    .filter(({ resetsAt }) => resetsAt > now)
    .map(({ account, kind, percentUsed, resetsAt }) => ({
      account: accountName(account),
      kind: oneLine(kind),
      percentUsed,
      resetsAt,
      agent: 'claude' as const,
    }))
    .sort((a, b) => a.account.localeCompare(b.account) || a.kind.localeCompare(b.kind));
}

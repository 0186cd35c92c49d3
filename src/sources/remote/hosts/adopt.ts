// Makes a host's report into rows of our list: under its name, on our clock, and with no path to act on.
import { isNearlySpent, type Limit } from '../../../model/limit';
import type { EndedRow, Row } from '../../../model/row';
import type { SourceReport } from '../../source';
import type { FarEnded, FarReport, FarRow } from '../wire/report';
import type { Happening, Verdict } from './news';

/** All that this side knows about a host, besides what it said. */
export interface Setting {
  host: string;
  offset: number;
  isReachable: boolean;
  mayAnswer: boolean;
  verdictOn: (id: string) => Verdict;
  isLocalSession: (id: string) => boolean;
}

/** No local key or id has a colon, and with the host's own colons escaped, no two hosts can make the same one. */
export const underHost = (host: string, id: string): string => `${host}:${encodeURIComponent(id)}`;

/** Undoes `underHost`. */
export const farId = (id: string): string => decodeURIComponent(id.slice(id.lastIndexOf(':') + 1));

const concernId = ({ session }: FarRow, { id }: { id: string }): string => `concern ${session.key} ${id}`;
const endingId = ({ session }: FarEnded): string => `ending ${session.id} ${session.at}`;
const limitId = ({ account, kind, resetsAt }: Limit): string => `limit ${account} ${kind} ${resetsAt}`;

export const happeningsIn = ({ rows, ended, limits }: FarReport, offset: number): Happening[] => [
  ...rows.flatMap((row) =>
    row.concerns.map((concern) => ({
      id: concernId(row, concern),
      at: concern.at + offset,
      isPrompt: concern.kind === 'permission',
    })),
  ),
  ...ended.map((ending) => ({ id: endingId(ending), at: ending.session.at + offset })),
  ...limits.filter(isNearlySpent).map((limit) => ({ id: limitId(limit), at: 0 })),
];

export function adopt({ rows, ended, limits }: FarReport, setting: Setting): Omit<SourceReport, 'remotes'> {
  return {
    rows: rows.map((row) => adoptRow(row, setting)),
    ended: ended.map((ending) => adoptEnding(ending, setting)),
    limits: limits
      .filter((limit) => setting.verdictOn(limitId(limit)).kind !== 'excess')
      // A window's end is by the API's clock, so it needs no correction.
      .map((limit) => ({ ...limit, account: `${setting.host}:${limit.account}` })),
  };
}

/** Zero stands for never. */
const ourTime = (time: number, { offset }: Setting): number => time && Math.round(time + offset);

/** It stays Claude Code's own id, unless it could then be taken for a session here. */
const sessionId = (id: string, { host, isLocalSession }: Setting): string =>
  isLocalSession(id) ? underHost(host, id) : id;

function adoptRow(row: FarRow, setting: Setting): Row {
  const { session, configDir } = row;
  const { host, isReachable, mayAnswer } = setting;
  return {
    session: {
      ...session,
      id: sessionId(session.id, setting),
      key: underHost(host, session.key),
      since: ourTime(session.since, setting),
      cacheExpiresAt: session.cacheExpiresAt && ourTime(session.cacheExpiresAt, setting),
      unread: session.unread && session.status === 'idle',
      requests: session.requests.map((request) => ({
        ...request,
        id: underHost(host, request.id),
        answerable: request.answerable && mayAnswer && isReachable,
      })),
      pid: null,
      muted: false,
      host,
      reachable: isReachable,
    },
    // The account is for the resume command, which is only ever copied.
    place: { cwd: '', configDir },
    concerns: row.concerns.map((concern) => {
      const { kind, heardAt } = setting.verdictOn(concernId(row, concern));
      return { ...concern, at: heardAt ?? ourTime(concern.at, setting), isOld: kind !== 'news' };
    }),
    reviewAt: Infinity,
    turnBeganAt: ourTime(row.turnBeganAt, setting),
    isInFront: row.isInFront && isReachable,
    glancedAt: ourTime(row.glancedAt, setting),
  };
}

function adoptEnding(ending: FarEnded, setting: Setting): EndedRow {
  const { session, configDir, wasInTurn } = ending;
  const [id, at] = [sessionId(session.id, setting), ourTime(session.at, setting)];
  return {
    session: { ...session, id, at, host: setting.host },
    configDir,
    wasInTurn: wasInTurn && setting.verdictOn(endingId(ending)).kind === 'news',
  };
}

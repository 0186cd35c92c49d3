// Turns a host's report into rows of our list: with the host's name in their keys, times on our clock, and no local
// paths.
import { agentOf } from '../../../agents/list';
import { isNearlySpent, type Limit } from '../../../model/limit';
import { asArguments, optionsIn } from '../../../agents/options';
import type { EndedRow, Row } from '../../../model/row';
import type { SourceReport } from '../../../agents/source';
import type { Choices } from '../../wire/jobs';
import type { HostEnding, HostReport, HostRow } from '../../wire/report';
import type { Alertable, Verdict } from './alert-gate';

/** All that this side knows about a host, besides what it said. */
export interface HostContext {
  host: string;
  offset: number;
  isReachable: boolean;
  choices: Choices;
  verdictFor: (id: string) => Verdict;
  isLocalSession: (id: string) => boolean;
}

/** No local key or id has a colon, and with the host's own colons escaped, no two hosts can make the same one. */
export const underHost = (host: string, id: string): string => `${host}:${encodeURIComponent(id)}`;

/** Undoes `underHost`. */
export const idOnHost = (id: string): string => decodeURIComponent(id.slice(id.lastIndexOf(':') + 1));

const causeId = ({ session }: HostRow, { id }: { id: string }): string => `cause ${session.key} ${id}`;
const endingId = ({ session }: HostEnding): string => `ending ${session.id} ${session.at}`;
const limitId = ({ account, kind, resetsAt }: Limit): string => `limit ${account} ${kind} ${resetsAt}`;

export const listAlertables = ({ rows, ended, limits }: HostReport, offset: number): Alertable[] => [
  ...rows.flatMap((row) =>
    row.alertCauses.map((cause) => ({
      id: causeId(row, cause),
      at: cause.at + offset,
      isPrompt: cause.kind === 'permission',
    })),
  ),
  ...ended.map((ending) => ({ id: endingId(ending), at: ending.session.at + offset })),
  ...limits.filter(isNearlySpent).map((limit) => ({ id: limitId(limit), at: 0 })),
];

export function toSourceReport(
  { rows, ended, limits }: HostReport,
  context: HostContext,
): Omit<SourceReport, 'remotes'> {
  return {
    rows: rows.map((row) => rowFrom(row, context)),
    ended: ended.map((ending) => endingFrom(ending, context)),
    limits: limits
      .filter((limit) => context.verdictFor(limitId(limit)).kind !== 'excess')
      // A limit's reset time comes from the API's clock, so it needs no correction.
      .map((limit) => ({ ...limit, account: `${context.host}:${limit.account}` })),
  };
}

/** Converts a host's time to our clock. Zero means never, and stays zero. */
const ourTime = (time: number, { offset }: HostContext): number => time && Math.round(time + offset);

/** A session keeps the agent's own id, unless a session on this machine has the same one. */
const sessionId = (id: string, { host, isLocalSession }: HostContext): string =>
  isLocalSession(id) ? underHost(host, id) : id;

/**
 * Restrictions go into a command that the user will run, so a host may send only options that are known to restrict.
 */
function checkedRestrictions({ session, restrictions }: HostRow | HostEnding): string[] | undefined {
  const known = asArguments(optionsIn(restrictions ?? [], agentOf(session).restrictingOptions));
  return known.length === restrictions?.length ? known : undefined;
}

function rowFrom(row: HostRow, context: HostContext): Row {
  const { session, configDir } = row;
  const { host, isReachable, choices } = context;
  return {
    session: {
      ...session,
      id: sessionId(session.id, context),
      key: underHost(host, session.key),
      since: ourTime(session.since, context),
      cacheExpiresAt: session.cacheExpiresAt && ourTime(session.cacheExpiresAt, context),
      unread: session.unread && session.status === 'idle',
      requests: session.requests.map((request) => ({
        ...request,
        id: underHost(host, request.id),
        answerable: request.answerable && choices.answers && isReachable,
      })),
      replyable: session.replyable && choices.replies && isReachable,
      pid: null,
      muted: false,
      host,
      reachable: isReachable,
    },
    // The agent's config folder on the host is kept only for the resume command, which is copied and never run here.
    place: { cwd: '', configDir },
    alertCauses: row.alertCauses.map((cause) => {
      const { kind, heardAt } = context.verdictFor(causeId(row, cause));
      return { ...cause, at: heardAt ?? ourTime(cause.at, context), isOld: kind !== 'new' };
    }),
    reviewAt: Infinity,
    turnBeganAt: ourTime(row.turnBeganAt, context),
    isInFront: row.isInFront && isReachable,
    glancedAt: ourTime(row.glancedAt, context),
    formerIds: row.formerIds?.map((id) => sessionId(id, context)),
    restrictions: checkedRestrictions(row),
  };
}

function endingFrom(ending: HostEnding, context: HostContext): EndedRow {
  const { session, configDir, wasInTurn } = ending;
  const [id, at] = [sessionId(session.id, context), ourTime(session.at, context)];
  return {
    session: { ...session, id, at, host: context.host },
    configDir,
    restrictions: checkedRestrictions(ending),
    wasInTurn: wasInTurn && context.verdictFor(endingId(ending)).kind === 'new',
  };
}

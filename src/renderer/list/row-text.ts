// The text of a row in the dropdown. Words that the terminal uses too are in model/wording.
import { groupOf, type Group } from '../../model/list-order';
import type { Tab } from '../../model/place';
import type { PullRequest } from '../../model/pull-request';
import { isCounted, type EndedSession, type Session } from '../../model/session';
import { plural } from '../../model/text';
import { elapsed, hasPlainLabel, labelInWords, shortId, whereabouts } from '../../model/wording';

const FULL_CONTEXT_PERCENT = 85;

/** Names the sessions whose rows would look the same, by key. The name is that of the tab, or else a short id. */
export function namesForLookalikes(
  sessions: readonly Session[],
  tabs: Record<string, Tab>,
): Map<string, string> {
  const looks = sessions.map((session) =>
    [session.title, session.host, session.agent, ...whereabouts(session)].join('\n'),
  );
  const tabName = ({ key }: Session): string | undefined => tabs[key]?.name;
  return new Map(
    sessions.flatMap((session, index): [string, string][] => {
      const lookalikes = sessions.filter((other, at) => other !== session && looks[at] === looks[index]);
      const name = lookalikes.some((lookalike) => tabName(lookalike) === tabName(session))
        ? undefined
        : tabName(session);
      return lookalikes.length > 0 ? [[session.key, name ?? shortId(session)]] : [];
    }),
  );
}

/** What a row says of where its session runs, beside the title. */
export interface RowLocation {
  /** The host, and the project unless that is the title. */
  where: string;
  /** What tells this session from others in its project: a branch, a worktree, a tab's name or an id. */
  qualifier: string | null;
  /** Without the qualifier, another row would look the same. */
  needsQualifier: boolean;
  /** The agent's name, unless most sessions are that agent's. */
  agentName: string | null;
}

const shownBranch = ({ worktree, branch }: Session): string | null => worktree ?? branch;

export const hostAndProject = ({ host, title, project }: Session | EndedSession): string =>
  present(host, title !== project && project).join(' · ');

/** Muted and scripted sessions are folded away at the end of the list. */
export const isQuiet = ({ muted, attended }: Session): boolean => muted || !attended;

/** The agent with the most rows. Folded rows only settle a tie, and after them the order of `agents` does. */
function usualAgent(all: readonly Session[], agents: readonly { id: string }[]): string | undefined {
  const unfolded = all.filter((session) => !isQuiet(session));
  const count = (sessions: readonly Session[], id: string): number =>
    sessions.filter(({ agent }) => agent === id).length;
  const ids = agents.map(({ id }) => id);
  return ids.sort((a, b) => count(unfolded, b) - count(unfolded, a) || count(all, b) - count(all, a))[0];
}

export function rowLocation(
  session: Session,
  all: readonly Session[],
  agents: readonly { id: string; name: string }[],
  lookalikeName?: string,
): RowLocation {
  const { title, project, host, agent } = session;
  const branch = shownBranch(session);
  const onOtherBranches = all.filter(
    (other) => other.project === project && other.host === host && shownBranch(other) !== branch,
  );
  const agentName = agents.find(({ id }) => id === agent)?.name ?? agent;
  return {
    where: hostAndProject(session),
    qualifier: present(onOtherBranches.length > 0 && branch, lookalikeName).join(' · ') || null,
    needsQualifier: lookalikeName !== undefined || onOtherBranches.some((other) => other.title === title),
    agentName: agent === usualAgent(all, agents) ? null : agentName,
  };
}

/** How a session's mark and words are coloured. */
export const colorState = (session: Session): Group | 'quiet' =>
  isCounted(session) && !session.failureSeen ? groupOf(session) : 'quiet';

/** Beside a detail, `Waiting for plan approval` is `Plan approval`, since the row's mark says that it is waiting. */
export function rowLabel({ status, label, detail }: Session): string {
  const words = labelInWords(label);
  if (status !== 'permission' || !detail) return words;
  return words.replace(/^Waiting for (?:an? )?(.)/, (_, first: string) => first.toUpperCase());
}

/** True when the row's second line would be empty. */
export const fitsOneLine = (session: Session): boolean =>
  groupOf(session) === 'idle' && hasPlainLabel(session) && !session.detail && !hostAndProject(session);

/** `claude-opus-4-5-20251101[1m]` as `Opus 4.5`. Any other name stays as it is. */
export function modelName(model: string): string {
  const [, family, major, minor] = /claude-([a-z]+)-(\d{1,2})(?!\d)(?:-(\d{1,2})(?!\d))?/.exec(model) ?? [];
  if (!family) return model;
  return `${family.charAt(0).toUpperCase()}${family.slice(1)} ${major}${minor ? `.${minor}` : ''}`;
}

const contextPercent = ({ context }: Session): number | undefined =>
  context?.size ? Math.min(100, Math.round((100 * context.used) / context.size)) : undefined;

const present = (...texts: (string | false | null | undefined)[]): string[] =>
  texts.flatMap((text) => text || []);

/** The short notes at the end of a row, such as `2 subagents` or `muted`. */
export function rowNotes(session: Session, isDetached: boolean): string[] {
  const { requests, detail, agents, background, muted, attended, reachable } = session;
  if (!reachable) return ['unreachable'];
  const percent = contextPercent(session) ?? 0;
  return present(
    // A row that names none of its requests, such as `2 requests`, has counted them already.
    requests.length > 1 && detail !== null && `${requests.length - 1} more`,
    requests.length === 0 && agents.length > 0 && plural(agents.length, 'subagent'),
    percent > FULL_CONTEXT_PERCENT && `context ${percent}%`,
    background ? 'background' : isDetached && 'detached',
    muted ? 'muted' : !attended && 'scripted',
  );
}

export function costsInWords({ costUsd, cacheExpiresAt }: Session, now: number): string[] {
  const cost = costUsd !== null && `$${costUsd.toFixed(2)}`;
  if (cacheExpiresAt === null) return present(cost);
  const minutes = Math.ceil((cacheExpiresAt - now) / 60_000);
  return present(cost, minutes > 0 ? `cache cold in ${minutes}m` : 'cache cold');
}

export function modelInWords(session: Session): string[] {
  const percent = contextPercent(session);
  return present(percent !== undefined && `context ${percent}%`, session.model && modelName(session.model));
}

export const pullRequestInWords = ({ number, state, checks }: PullRequest): string =>
  `Pull request ${number}, ${state}${checks ? `, checks ${checks}` : ''}`;

/** What VoiceOver reads after a row's own text. */
export const voiceOverDescription = (
  session: Session,
  pullRequest: PullRequest | undefined,
  now: number,
): string =>
  present(
    session.unread && 'unread',
    // A text that changed each second would be read out each second.
    now - session.since < 60_000 ? 'under a minute' : elapsed(session.since, now).replace('m', ' min'),
    pullRequest && pullRequestInWords(pullRequest),
    ...modelInWords(session),
    ...costsInWords(session, now),
    'Right Arrow opens it',
  ).join(', ');

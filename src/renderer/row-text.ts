// The text of a row in the dropdown. Words that the terminal uses too are in model/wording.
import type { PullRequest } from '../model/pull-request';
import type { Session } from '../model/session';
import { plural } from '../model/text';
import { elapsed, whereabouts } from '../model/wording';

/** The keys of sessions that only their ids tell apart. */
export function lookAlikes(sessions: readonly Session[]): Set<string> {
  const names = sessions.map((session) => [session.title, ...whereabouts(session)].join('\n'));
  const isShared = (name = ''): boolean => names.indexOf(name) !== names.lastIndexOf(name);
  return new Set(sessions.flatMap(({ key }, index) => (isShared(names[index]) ? [key] : [])));
}

/** `claude-opus-4-5-20251101[1m]` as `Opus 4.5`. Any other name stays as it is. */
export function modelName(model: string): string {
  const [, family, major, minor] = /claude-([a-z]+)-(\d{1,2})(?!\d)(?:-(\d{1,2})(?!\d))?/.exec(model) ?? [];
  if (!family) return model;
  return `${family.charAt(0).toUpperCase()}${family.slice(1)} ${major}${minor ? `.${minor}` : ''}`;
}

export const contextPercent = ({ context }: Session): number | undefined =>
  context ? Math.min(100, Math.round((100 * context.used) / context.size)) : undefined;

export const agentsInWords = ({ agents }: Session): string =>
  agents.length > 0 ? plural(agents.length, 'subagent') : '';

export const pullRequestInWords = ({ number, state, checks }: PullRequest): string =>
  `Pull request ${number}, ${state}${checks ? `, checks ${checks}` : ''}`;

/** What VoiceOver reads after a row's own text. */
export function spokenExtras(session: Session, pullRequest: PullRequest | undefined, now: number): string {
  const percent = contextPercent(session);
  return [
    session.unread && 'unread',
    // A text that changed each second would be read out each second.
    now - session.since < 60_000 ? 'under a minute' : elapsed(session.since, now).replace('m', ' min'),
    pullRequest && pullRequestInWords(pullRequest),
    session.model && modelName(session.model),
    percent !== undefined && `context ${percent}% full`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** A row that names none of its requests, such as `2 requests`, has counted them already. */
export const moreRequestsInWords = ({ requests, detail }: Session): string =>
  requests.length > 1 && detail !== null ? `${requests.length - 1} more` : '';

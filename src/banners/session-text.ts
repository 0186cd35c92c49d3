// Makes a banner say which session it is about, so that two sessions that ask the same thing get different banners.
import { agentOf } from '../agents/list';
import type { Alert } from '../model/alert';
import type { EndedSession, Session } from '../model/session';
import { hasSeveralAgents, labelInWords, shortId } from '../model/wording';
import type { BannerText } from './banner';

type AnySession = Session | EndedSession;

/** An alert's title, `project: label`, is fixed for the programs that read it. A banner names the state as the list does. */
export function alertText({ kind, title, subtitle, body }: Omit<Alert, 'type'>): BannerText {
  const inWords = (label: string): string => (kind === 'error' ? `Failed · ${label}` : labelInWords(label));
  return { title: title.replace(/(?<=: )[^:]+$/, inWords), subtitle, body };
}

export const withHostName = (text: string, { host }: AnySession): string =>
  host ? `${host} · ${text}` : text;

/**
 * `text` already names the project and the session's title. This adds the remote host, the agent when several are
 * in use, and the worktree or a short id when one of the `others` would otherwise look the same.
 */
export function withSessionIdentity(
  text: BannerText,
  session: AnySession,
  others: readonly Session[],
): BannerText {
  const agent = hasSeveralAgents([session, ...others]) && agentOf(session).name;
  const hasLookalike = others.some(
    (other) =>
      other.id !== session.id &&
      (['host', 'project', 'title', 'agent'] as const).every((field) => other[field] === session[field]),
  );
  const worktree = 'worktree' in session ? session.worktree : null;
  const subtitle = [agent, text.subtitle, hasLookalike && (worktree ?? shortId(session))]
    .filter(Boolean)
    .join(' · ');
  return { title: withHostName(text.title, session), subtitle: subtitle || null, body: text.body };
}

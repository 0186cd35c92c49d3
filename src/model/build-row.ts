// Builds a session's row in the list from what a source (the code that reads one agent's files) knows about it. Every
// text passes through here, so no agent can put a secret or a control character on the screen by forgetting to clean
// it.
import type { Activity } from './activity';
import type { Caption } from './alert';
import type { Place } from './place';
import type { RequestSummary } from './request';
import type { EndedRow, Row } from './row';
import { lineOrNull, publicProse } from './secrets';
import type { Session } from './session';
import { oneLine } from './text';

/** What names a session, whether it is running or has ended. */
interface Identity {
  /** The agent's id in JSON, and its name for people. */
  agent: { id: string; name: string };
  id: string;
  /** The folder whose name is the project's: the session's repository, or else its own folder. */
  repository: string;
  title?: string;
}

/** A source leaves out whatever its agent does not have, or does not tell. */
export interface SessionFacts
  extends Identity, Partial<Pick<Row, 'turnBeganAt' | 'glancedAt' | 'formerIds' | 'restrictions'>> {
  key: string;
  place: Place;
  activity: Activity;
  /** False when a script runs the session and no person is watching. */
  attended: boolean;
  /** The open requests, oldest first. */
  requests?: (Pick<RequestSummary, 'id' | 'kind'> & { caption: Caption; answerable?: boolean })[];
  subagents?: { id: string; type?: string; name?: string }[];
  branch?: string;
  worktree?: string;
  model?: string;
  context?: Session['context'];
  costUsd?: number;
  cacheExpiresAt?: number;
}

export interface EndedFacts extends Identity, Omit<EndedRow, 'session'> {
  cwd: string;
  endedAt: number;
}

export function buildRow(facts: SessionFacts): Row {
  const { activity, place, subagents = [], requests = [] } = facts;
  const { project, title } = namesOf(facts);
  const { label, detail = null } = cleanCaption(activity);
  // The JSON prints the fields in this order.
  const session: Session = {
    id: facts.id,
    status: activity.status,
    attended: facts.attended,
    project,
    cwd: place.cwd,
    title,
    branch: lineOrNull(facts.branch),
    worktree: lineOrNull(facts.worktree),
    model: lineOrNull(facts.model),
    context: facts.context ?? null,
    label,
    detail,
    since: Math.round(activity.since),
    agents: subagents
      .map(({ id, type, name }) => ({ id, type: lineOrNull(type), name: lineOrNull(name) }))
      .sort((a, b) => a.id.localeCompare(b.id)),
    key: facts.key,
    pid: place.pid ?? null,
    unread: activity.alertCauses.some(({ kind, isSeen }) => kind === 'done' && !isSeen),
    requests: requests.map(({ id, kind, caption, answerable = false }) => {
      const { label, detail } = cleanCaption(caption);
      return { id, kind, summary: detail ?? label, answerable };
    }),
    muted: false,
    background: place.job !== undefined,
    costUsd: facts.costUsd ?? null,
    cacheExpiresAt: facts.cacheExpiresAt ?? null,
    host: null,
    reachable: true,
    agent: facts.agent.id,
    asks: activity.asks ?? false,
    replyable: false,
    failureSeen: activity.failureSeen ?? false,
    pausedBy: activity.pausedBy ?? null,
    shells: activity.shells ?? 0,
  };
  return {
    session,
    place,
    alertCauses: activity.alertCauses.map((cause) => ({ ...cause, ...cleanCaption(cause) })),
    reviewAt: activity.reviewAt ?? Infinity,
    turnBeganAt: facts.turnBeganAt ?? 0,
    isInFront: false,
    glancedAt: facts.glancedAt ?? 0,
    formerIds: facts.formerIds,
    restrictions: facts.restrictions,
  };
}

export function buildEndedRow(facts: EndedFacts): EndedRow {
  const { id, cwd, endedAt, agent, configDir, restrictions, wasInTurn } = facts;
  const { title, project } = namesOf(facts);
  const session = { id, title, project, cwd, at: Math.round(endedAt), host: null, agent: agent.id };
  return { session, configDir, restrictions, wasInTurn };
}

function namesOf({ agent, repository, title }: Identity): Pick<Session, 'project' | 'title'> {
  const folderName = repository.split('/').findLast(Boolean) ?? repository;
  const project = lineOrNull(folderName) ?? agent.name;
  return { project, title: publicProse(title ?? '') || project };
}

/**
 * A detail is masked and cut where it is read, because only there is it known to be a command or prose. It is masked
 * here as well, since an earlier release, which masked less, may have stored it.
 */
const cleanCaption = ({ label, detail }: Caption): Caption => ({
  label: oneLine(label),
  detail: lineOrNull(detail) ?? undefined,
});

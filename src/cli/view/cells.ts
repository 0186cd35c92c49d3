// What a line says of a session, before it is fitted to a terminal.
import { agentOf } from '../../agents/list';
import { groupOf, type Group } from '../../model/list-order';
import { isCounted, type Session } from '../../model/session';
import { plural } from '../../model/text';
import { elapsed, hasSeveralAgents, labelInWords, MARKS, shortId, whereabouts } from '../../model/wording';
import { colors } from '../output';

export interface Cells {
  mark: string;
  name: string;
  where: string;
  id: string;
  age: string;
  label: string;
  /** Such as `(1 more, muted)`. */
  notes: string;
  detail: string;
  /** True when the detail is a request, which is the last thing to be cut. */
  isAsking: boolean;
}

const PAINTS: Record<Group, (text: string) => string> = {
  permission: colors.yellow,
  error: colors.red,
  asks: colors.green,
  ready: colors.green,
  thinking: colors.blue,
  idle: colors.dim,
};

export const nameOf = ({ host, title }: Session): string => (host ? `${host}: ${title}` : title);

export const sessionCells = (sessions: readonly Session[], now: number): Cells[] =>
  sessions.map((session) => cellsForSession(session, now, hasSeveralAgents(sessions)));

function cellsForSession(session: Session, now: number, namesAgent: boolean): Cells {
  const group = groupOf(session);
  const paint = isCounted(session) && !session.failureSeen ? PAINTS[group] : colors.dim;
  const notes = sessionNotes(session).join(', ');
  return {
    mark: paint(MARKS[group]),
    name: nameOf(session),
    where: [...whereabouts(session), ...(namesAgent ? [agentOf(session).name] : [])].join(' · '),
    id: shortId(session),
    age: elapsed(session.since, now).padStart(3),
    label: paint(labelInWords(session.label)),
    notes: notes && colors.dim(`(${notes})`),
    detail: session.detail ?? '',
    isAsking: group === 'permission',
  };
}

function sessionNotes({
  requests,
  detail,
  agents,
  attended,
  muted,
  background,
  reachable,
}: Session): string[] {
  return [
    // With no detail, the label counts the requests already.
    requests.length > 1 && detail !== null && `${requests.length - 1} more`,
    agents.length > 0 && plural(agents.length, 'subagent'),
    !attended && 'scripted',
    muted && 'muted',
    background && 'background',
    !reachable && 'unreachable',
  ].filter((note) => note !== false);
}

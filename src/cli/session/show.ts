// `show`: a request by its id, or else what the pane of the named session shows.
import type { FullRequest } from '../../model/request';
import type { Session } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';
import { printable, shellWord } from '../../model/text';
import type { Turn } from '../../model/turn';
import { act, markRead, readTurn, sessionAsking } from '../../monitor/actions';
import type { Monitor } from '../../monitor/monitor';
import { UsageError } from '../command';
import { CCPERCH } from '../command-name';
import { remark, say } from '../output';
import { withSessionsFor, withSessionsForRequest } from './lookup';
import { matching, named } from './naming';
import { AGENTS } from '../../agents/list';

/** A request's id is a random token, or else it starts with its row's key: an agent's id and a number. */
const REQUEST_ID = new RegExp(
  `(^|:)([\\da-f]{12}(-[\\da-f]{12})?|(${AGENTS.map(({ id }) => id).join('|')})-[\\da-f]+(-\\w+)+)$`,
);

export async function show(name: string, { turn: isWhole = false }: { turn?: boolean }): Promise<void> {
  if (!name) throw new UsageError(`Name a request or a session that ${CCPERCH} status shows`);
  const isFound = (snapshot: Snapshot): boolean =>
    !!sessionAsking(snapshot, name) || matching(snapshot.sessions, name).length > 0;
  // A request's ID names its host, so a closed request does not cause a login to every host.
  const withSessions = REQUEST_ID.test(name) ? withSessionsForRequest : withSessionsFor;
  await withSessions(name, isFound, async (monitor) => {
    const { snapshot } = monitor;
    if (!isFound(snapshot)) throw new Error(notFound(name));
    const asker = sessionAsking(snapshot, name);
    const session = asker ?? named(snapshot.sessions, name);
    const ids = asker ? [name] : session.requests.map(({ id }) => id);
    if (ids.length === 0 || isWhole) await showTurn(monitor, session, isWhole);
    if (ids.length > 0 && isWhole) say('');
    for (const id of ids) await showRequest(monitor, session, id);
  });
}

const notFound = (name: string): string =>
  `No open request has the ID ${name}, and no session has that name. ${CCPERCH} status lists both.`;

async function showRequest(monitor: Monitor, session: Session, id: string): Promise<void> {
  const request = await act(monitor, 'readRequest', session.key, { requestId: id });
  if (!request) throw new Error(notFound(id));
  // The layout is loaded late, because what measures its text takes 50 ms to start.
  say((await import('./show-text')).requestLines(session, request).join('\n'));
  remark('');
  for (const line of waysToAnswer(id, request, session)) remark(line);
}

async function showTurn(monitor: Monitor, session: Session, isWhole: boolean): Promise<void> {
  const turn = await readTurn(monitor, session.key);
  if (!turn) throw new Error(`${printable(session.title)} has ended.`);
  say((await import('./turn-text')).turnLines(session, turn, isWhole).join('\n'));
  // The result counts as read only on a terminal, because a pipe means that a script or an agent is reading.
  if (process.stdout.isTTY) await markRead(monitor, session.key);
  if (session.status === 'idle' || session.status === 'error') remark(wayToReply(turn, session));
}

const switchOn = ({ host }: Session, flag: string): string =>
  `${CCPERCH} ${host ? `remote add ${shellWord(host)}` : 'install'} ${flag}`;

function wayToReply({ replying, whyNot }: Turn, session: Session): string {
  if (replying === 'off') return `To reply from here, run: ${switchOn(session, '--replies')}`;
  return whyNot ?? `${CCPERCH} reply ${shellWord(session.id)} TEXT`;
}

function waysToAnswer(id: string, request: FullRequest, session: Session): string[] {
  const { kind, always, approvals, answering, whyTerminal } = request;
  if (answering === 'terminal')
    return [`${whyTerminal ?? ''} Answer in the terminal: ${CCPERCH} focus ${shellWord(session.id)}`.trim()];
  if (answering === 'off')
    return [`To answer later requests from here, run: ${switchOn(session, '--answers')}`];
  const note = kind === 'plan' ? ' [--message TEXT]' : '';
  const verbs = [
    ...(kind === 'question'
      ? ['choose TEXT…']
      : approvals.map(({ mode }) => (mode ? `allow --mode ${mode}${note}` : `allow${note}`))),
    ...(always ? ['always'] : []),
    'deny [--message TEXT]',
  ];
  return [
    ...(always ? [`"always" allows ${always.rules.join(', ')}, in ${always.keptIn}.`] : []),
    `${CCPERCH} answer ${shellWord(id)} ${verbs.join(' | ')}`,
  ];
}

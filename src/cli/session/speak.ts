// `answer` and `reply`, which count as the user's own words.
import { text as textOf } from 'node:stream/consumers';
import { AGENTS } from '../../agents/list';
import type { Answer, Mode } from '../../model/answer';
import { LONGEST_MESSAGE_SENT } from '../../model/turn';
import { SESSION_GONE, type Delivery } from '../../model/delivery';
import type { Session } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';
import { printable } from '../../model/text';
import { act, readTurn, sessionAsking } from '../../monitor/actions';
import { UsageError } from '../command';
import { CCPERCH } from '../command-name';
import { complain, say } from '../output';
import { withSessionsFor, withSessionsForRequest, type Found } from './lookup';
import { listInWords } from './naming';

/** Each agent sets a variable of its own for the commands that it runs. */
function refuseInsideAnAgent(command: string, why: string): void {
  const agent = AGENTS.find(({ insideVariable }) => process.env[insideVariable]);
  if (agent) throw new Error(`${command} does not run inside ${agent.name}, because ${why}.`);
}

function report({ message }: Delivery, isSuccess: boolean, { title, project, host }: Session): void {
  const whose = [...new Set([host, project, title])].filter(Boolean).join(' · ');
  if (isSuccess) say(printable(`${message} (${whose})`));
  else complain(`${message} (${whose})`);
}

interface AnswerFlags {
  message?: string;
  mode?: Mode;
}

/** Undefined when the words and the options don't go together. */
function parseAnswer(type: string, choices: string[], { message, mode }: AnswerFlags): Answer | undefined {
  if (mode !== undefined && type !== 'allow') return undefined;
  if (type === 'deny' && choices.length === 0) return { type, message };
  if (type === 'allow' && choices.length === 0) return { type, mode, note: message };
  if (message !== undefined) return undefined;
  if (type === 'choose') return choices.length > 0 ? { type, choices } : undefined;
  return type === 'always' && choices.length === 0 ? { type } : undefined;
}

export async function answer(
  requestId: string,
  type: string,
  choices: string[],
  flags: AnswerFlags,
): Promise<void> {
  refuseInsideAnAgent('answer', 'an answer counts as your own Yes');
  const answer = parseAnswer(type, choices, flags);
  if (!requestId || !answer)
    throw new UsageError(
      'Give a request and one of: allow [--mode ask|accept-edits] [--message TEXT], always, deny [--message TEXT], choose TEXT…',
    );
  await withSessionsForRequest(
    requestId,
    (snapshot) => !!sessionAsking(snapshot, requestId),
    async (monitor) => {
      const session = sessionAsking(monitor.snapshot, requestId);
      if (!session)
        throw new Error(
          `That request is no longer open, or has changed, so nothing was sent. ${CCPERCH} status lists the open ones.`,
        );
      const delivery = await act(monitor, 'answer', session.key, { requestId, answer });
      report(delivery, delivery.status !== 'refused', session);
    },
  );
}

/** A reply needs an exact ID or title. Two processes that share an ID count as two conversations. */
function exactMatches({ sessions }: Snapshot, name: string): Session[] {
  const byId = sessions.filter(({ id }) => id === name);
  return byId.length > 0 ? byId : sessions.filter(({ title }) => title.normalize() === name.normalize());
}

/** A session on a host may have the same title as one here, so the hosts must be asked unless the name is an ID. */
function isRecipientKnown(snapshot: Snapshot, name: string): Found {
  const matches = exactMatches(snapshot, name);
  if (matches.length === 0) return false;
  return matches.some(({ id }) => id === name) || 'unsure';
}

function findRecipient(snapshot: Snapshot, name: string): Session {
  const found = exactMatches(snapshot, name);
  const [only] = found;
  if (!only)
    throw new Error(
      `No session has the ID or the whole title ${name}. ${CCPERCH} show NAME prints a session's ID.`,
    );
  if (found.length > 1)
    throw new Error(`${name} fits several sessions, so nothing was sent: ${listInWords(found)}`);
  return only;
}

/** The line break that ends the input is no part of the message. */
async function messageOnStdin(): Promise<string> {
  let bytes = 0;
  async function* withinLimit(): AsyncGenerator<Buffer> {
    for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
      if ((bytes += chunk.length) > 4 * LONGEST_MESSAGE_SENT)
        throw new Error('Not sent. It is longer than 100,000 characters.');
      yield chunk;
    }
  }
  return (await textOf(withinLimit())).replaceAll('\r\n', '\n').replace(/\n$/, '');
}

export async function reply(name: string, given: string): Promise<void> {
  refuseInsideAnAgent('reply', 'a reply counts as your own words');
  if (!name) throw new UsageError("Give a session's ID or whole title, and the message");
  const text = given === '-' ? await messageOnStdin() : given;
  await withSessionsFor(
    name,
    (snapshot) => isRecipientKnown(snapshot, name),
    async (monitor) => {
      const session = findRecipient(monitor.snapshot, name);
      const { position } = (await readTurn(monitor, session.key)) ?? {};
      const delivery = position ? await act(monitor, 'reply', session.key, { position, text }) : SESSION_GONE;
      report(delivery, delivery.status === 'confirmed', session);
    },
  );
}

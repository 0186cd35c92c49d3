// Reading and answering a host's requests. Keys and ids are the host's own here.
import type { Answer, AnswerOutcome, FullRequest } from '../../../model/request';
import { underHost } from './adopt';
import type { Host } from './host';

const READING_MS = 10_000;
/** How long an answer may be on its way. */
const JOURNEY_MS = 10_000;
/** That, and the host's wait for Claude Code to confirm it. */
const ANSWERING_MS = 20_000;

export async function readFarRequest(host: Host, key: string, id: string): Promise<FullRequest | undefined> {
  const { link, name } = host;
  const request = await link.live?.call({ name: 'readRequest', key, id }, READING_MS);
  if (request === null) return undefined;
  if (!request) return { ...unreadable(name), id: underHost(name, id) };
  const isWithheld = request.answering === 'ready' && !link.remote.answers;
  return { ...request, id: underHost(name, id), answering: isWithheld ? 'off' : request.answering };
}

const unreadable = (host: string): Omit<FullRequest, 'id'> => ({
  kind: 'other',
  heading: `A request on ${host}`,
  parts: [{ type: 'note', text: `It can't be read now, because ${host} does not answer.` }],
  questions: [],
  always: null,
  isTooLarge: false,
  answering: 'terminal',
});

/** It goes over the link that is there now, once, or not at all. */
export async function answerFarRequest(
  { link, name }: Host,
  key: string,
  id: string,
  answer: Answer,
): Promise<AnswerOutcome> {
  if (!link.remote.answers)
    return {
      status: 'refused',
      message: `Answering is off for ${name}. To switch it on, add it with --answers.`,
    };
  if (!link.live) return { status: 'refused', message: `${name} is unreachable, so nothing was sent.` };

  const notAfter = Date.now() - link.clock.offset + JOURNEY_MS;
  const outcome = await link.live.call({ name: 'answer', key, id, answer, notAfter }, ANSWERING_MS);
  return (
    outcome ?? {
      status: 'unconfirmed',
      message: `Sent, but ${name} did not confirm it. Look in the terminal.`,
    }
  );
}

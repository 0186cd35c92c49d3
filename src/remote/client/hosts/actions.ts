// Has a host do an action. The action is sent once over the current link, and is never retried.
import * as v from 'valibot';
import { ACTIONS, type ActionName, type InputOf, type OutputOf } from '../../../model/actions';
import { refused, unconfirmed } from '../../../model/delivery';
import type { Choices } from '../../wire/jobs';
import { idOnHost } from './rows';
import type { Host } from './host';

/** The host drops a call that takes longer than this to reach it. */
const DELIVERY_TIMEOUT_MS = 10_000;
/** How long to wait for the reply. This includes the host's wait for the agent to confirm the action. */
const REPLY_TIMEOUT_MS = 20_000;

export async function actOnHost(
  { link, name: host }: Host,
  action: ActionName,
  key: string,
  input: InputOf<ActionName>,
): Promise<OutputOf<ActionName>> {
  const { needs, output } = ACTIONS[action];
  if (needs && !link.remote[needs]) return refused(`To send ${needs} to ${host}, add it with --${needs}.`);
  if (!link.live) {
    if (needs) return refused(`${host} is unreachable, so nothing was sent.`);
    throw new Error(`${host} is unreachable.`);
  }

  const notAfter = Date.now() - link.clock.offset + DELIVERY_TIMEOUT_MS;
  const inputOnHost = 'requestId' in input ? { ...input, requestId: idOnHost(input.requestId) } : input;
  const reply = await link.live.call(
    { name: 'act', action, key: idOnHost(key), input: inputOnHost, notAfter },
    REPLY_TIMEOUT_MS,
  );
  if (reply && 'problem' in reply) {
    if (needs) return refused(reply.problem);
    throw new Error(`${host}: ${reply.problem}`);
  }
  const result = v.safeParse(output, reply?.output);
  if (result.success) return applyChoices(result.output, link.remote);
  if (needs) return unconfirmed(`It is not known whether that reached ${host}. Look in the terminal.`);
  throw new Error(`${host} does not answer.`);
}

/** Shows answering and replying as off if this laptop has them off, even when another laptop has switched them on. */
function applyChoices(output: OutputOf<ActionName>, { answers, replies }: Choices): OutputOf<ActionName> {
  if (!output || typeof output !== 'object') return output;
  if ('answering' in output && output.answering === 'ready' && !answers)
    return { ...output, answering: 'off' };
  if ('replying' in output && output.replying === 'ready' && !replies) return { ...output, replying: 'off' };
  return output;
}

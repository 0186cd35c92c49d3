// Checks each action that the page asks for. The page may answer or reply only while it is on screen. An answer must
// be for a request that has not changed since it was shown, and a reply for the conversation that the page last read.
import * as v from 'valibot';
import { ActionName, ACTIONS, type InputOf } from '../../model/actions';
import { refused, TOO_LATE, type Delivery } from '../../model/delivery';
import type { PageAct } from '../../model/view';
import { act } from '../../monitor/actions';
import type { Monitor } from '../../monitor/monitor';
import { errorMessage } from '../../system/files';

const NOT_SHOWN = refused('That was not on screen, so nothing was sent.');
const HAS_CHANGED = refused('The request has changed, so nothing was sent. Read it again.');
const HAS_MOVED_ON = refused('The conversation has moved on, so nothing was sent.');

/** `onOpened` is told of each session that the page reads or acts on. */
export function pageActions(
  monitor: Monitor,
  isListOpen: () => boolean,
  onOpened: (key: string) => void,
): PageAct {
  /** Where each conversation stood when the page last got it, by session key. */
  const positions = new Map<string, string | undefined>();

  async function readTurn(key: string, input: InputOf<'readTurn'>): Promise<unknown> {
    for (const other of positions.keys()) if (!monitor.find(other)) positions.delete(other);
    const turn = await act(monitor, 'readTurn', key, input);
    if (turn !== 'unchanged') positions.set(key, turn?.position);
    return turn;
  }

  async function answer(key: string, input: InputOf<'answer'>, shown: unknown): Promise<Delivery> {
    try {
      const request = await act(monitor, 'readRequest', key, { requestId: input.requestId });
      if (!request) return TOO_LATE;
      if (JSON.stringify(shown) !== JSON.stringify(request)) return HAS_CHANGED;
    } catch (error) {
      return refused(`Nothing was sent: ${errorMessage(error)}`);
    }
    return act(monitor, 'answer', key, input);
  }

  const reply = (key: string, input: InputOf<'reply'>): Delivery | Promise<Delivery> =>
    positions.get(key) === input.position ? act(monitor, 'reply', key, input) : HAS_MOVED_ON;

  return (async (name: ActionName, key: string, input: unknown, shown: unknown) => {
    if (ACTIONS[v.parse(ActionName, name)].needs && !isListOpen()) return NOT_SHOWN;
    onOpened(key);
    if (name === 'readTurn') return readTurn(key, v.parse(ACTIONS[name].input, input));
    if (name === 'answer') return answer(key, v.parse(ACTIONS[name].input, input), shown);
    if (name === 'reply') return reply(key, v.parse(ACTIONS[name].input, input));
    return act(monitor, name, key, v.parse(ACTIONS[name].input, input));
  }) as PageAct;
}

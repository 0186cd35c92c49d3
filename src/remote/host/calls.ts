// On the host: does what the laptop asks.
import * as v from 'valibot';
import { ACTIONS } from '../../model/actions';
import type { Row } from '../../model/row';
import { showInMultiplexers } from '../../terminals/multiplexers/nesting';
import { perform } from '../../agents/source';
import type { Call, Reply } from '../wire/calls';
import type { Choices } from '../wire/jobs';
import { LIMITS } from '../wire/limits';
import { describeTabs, type SourcedRow } from '../../agents/source-group';
import { tryHooks } from './hooks';

/** `choices` are those of the laptop that asks. Another laptop may have switched on more. */
export async function replyTo(
  call: Call,
  rows: readonly SourcedRow[],
  choices: Choices,
): Promise<Reply<Call['name']>> {
  if (call.name === 'tabs') return listTabs(rows);
  if (call.name === 'trial') return { problem: tryHooks(choices) };
  const found = rows.find(({ row }) => row.session.key === call.key);
  if (call.name === 'show') return found ? showPane(found.row) : { isDetached: false };

  const { needs, input } = ACTIONS[call.action];
  if (needs && !choices[needs])
    return { problem: `The host takes no ${needs} from here, so nothing was sent.` };
  if (Date.now() > call.notAfter) return { problem: 'The link was too slow, so nothing was done.' };
  const output = await perform(found, call.action, v.parse(input, call.input));
  // Spelling out invisible characters can make a text many times as long.
  const fits = JSON.stringify(output).length < LIMITS.line * 0.99;
  return fits ? { output } : { problem: 'It is too large to show here. Read it in the terminal.' };
}

async function listTabs(rows: readonly SourcedRow[]): Promise<Reply<'tabs'>> {
  const tabs = Object.entries(await describeTabs(rows));
  return tabs.map(([key, { name, attachCommand }]) => ({ key, name, isDetached: !!attachCommand }));
}

async function showPane({ place }: Row): Promise<Reply<'show'>> {
  const shown = await showInMultiplexers(place);
  if ('problem' in shown) return { isDetached: shown.command !== undefined };
  const [, clientPort] = shown.terminal.variables.SSH_CONNECTION?.split(' ') ?? [];
  return { clientPort: Number(clientPort), isDetached: false };
}

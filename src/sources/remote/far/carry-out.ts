// On the host: does what the other side asks.
import type { Tab } from '../../../model/place';
import { TOO_LATE, type AnswerOutcome, type FullRequest } from '../../../model/request';
import type { Row } from '../../../model/row';
import { showInMultiplexers } from '../../../terminals/multiplexers/way-to-terminal';
import type { Source } from '../../source';
import type { Call, Reply } from '../wire/calls';
import { LIMITS } from '../wire/limits';

const STALE_ANSWER: AnswerOutcome = {
  status: 'refused',
  message: 'The link was too slow, so the answer was dropped.',
};

export async function carryOut(call: Call, source: Source, rows: Row[]): Promise<Reply<Call['name']>> {
  if (call.name === 'tabs') return describeTabs(await source.tabsOf(rows));
  const row = rows.find(({ session }) => session.key === call.key);
  switch (call.name) {
    case 'show':
      return row ? showPaneOf(row) : { isDetached: false };
    case 'markRead':
      if (row) await source.markRead(row, call.reading);
      return null;
    case 'readRequest':
      return fitForOneLine(row && (await source.readRequest(row, call.id)));
    case 'answer':
      if (Date.now() > call.notAfter) return STALE_ANSWER;
      return row ? source.answer(row, call.id, call.answer) : TOO_LATE;
  }
}

const describeTabs = (tabs: Record<string, Tab>): Reply<'tabs'> =>
  Object.entries(tabs).map(([key, { name, attachCommand }]) => ({ key, name, isDetached: !!attachCommand }));

async function showPaneOf({ place }: Row): Promise<Reply<'show'>> {
  const shown = await showInMultiplexers(place);
  if ('problem' in shown) return { isDetached: shown.command !== undefined };
  const [, clientPort] = shown.terminal.variables.SSH_CONNECTION?.split(' ') ?? [];
  return { clientPort: Number(clientPort), isDetached: false };
}

/** Spelling out invisible characters can make a request many times as long. */
function fitForOneLine(request?: FullRequest): Reply<'readRequest'> {
  if (!request) return null;
  if (JSON.stringify(request).length < LIMITS.line * 0.99) return request;
  return { ...request, parts: [], questions: [], always: null, isTooLarge: true, answering: 'terminal' };
}

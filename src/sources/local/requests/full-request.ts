// Reads an open request in full.
import { suggestedRules } from '../../../claude/decision';
import { requestKindOf } from '../../../claude/tool-input';
import type { FullRequest, RequestPart } from '../../../model/request';
import { printable } from '../../../model/text';
import { isAnsweringOn } from '../../../protocol/answer-file';
import type { FactOf } from '../../../protocol/facts';
import { readRequestFile, requestFileOf, type StoredRequest } from '../../../protocol/request-file';
import type { LocalRow } from '../rows';
import { layOut } from './request-text';
import { requestIdOf } from './summaries';

const DESTINATIONS = new Map([
  ['session', 'this session only'],
  ['localSettings', '.claude/settings.local.json in this project'],
  ['projectSettings', '.claude/settings.json in this project'],
  ['userSettings', 'your settings.json, for every project'],
]);

export function storedTextOf({ token, pid }: FactOf<'request'>): StoredRequest | undefined {
  return token ? readRequestFile(requestFileOf({ token, pid })) : undefined;
}

export function fullRequestOf(row: LocalRow, id: string): FullRequest | undefined {
  const listed = row.session.requests.find((request) => request.id === id);
  if (!listed) return undefined;
  const request = row.requests.find((candidate) => requestIdOf(candidate) === id);
  const stored = request && storedTextOf(request);
  const basics = { id, kind: listed.kind, always: null, isTooLarge: false, answering: 'terminal' as const };
  if (!stored) {
    const parts: RequestPart[] = [{ type: 'note', text: 'Only the terminal shows this request in full.' }];
    return { ...basics, heading: listed.summary, parts, questions: [] };
  }
  if (stored.isTooLarge)
    return {
      ...basics,
      heading: printable(`Use ${stored.tool}`),
      parts: [],
      questions: [],
      isTooLarge: true,
    };

  const couldBeAnswered = request.canWait && !isAnsweringOn() ? 'off' : 'terminal';
  return {
    ...basics,
    ...layOut(stored),
    always: alwaysOf(stored),
    answering: listed.answerable ? 'ready' : couldBeAnswered,
  };
}

function alwaysOf(stored: StoredRequest): FullRequest['always'] {
  const suggestions = requestKindOf(stored.tool) === 'tool' ? suggestedRules(stored) : [];
  if (suggestions.length === 0) return null;
  const places = new Set(suggestions.map(({ destination }) => DESTINATIONS.get(destination) ?? destination));
  return {
    rules: suggestions
      .flatMap(({ rules }) => rules)
      .map(({ toolName, ruleContent }) => printable(ruleContent ? `${toolName}(${ruleContent})` : toolName)),
    keptIn: printable([...places].join(' and ')),
  };
}

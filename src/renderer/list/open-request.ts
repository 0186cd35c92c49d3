// Which request is open, as requests come and go.
import type { RequestSummary } from '../../model/request';
import { isCounted } from '../../model/session';
import type { Item } from './items';

export interface RequestPlace {
  itemId: string;
  requestId: string;
}

export const requestsOf = (item: Item | undefined): RequestSummary[] =>
  item?.type === 'session' && !item.hasEnded && item.session.reachable ? item.session.requests : [];

/**
 * The one that was opened, while it lasts. After the user has answered it, the next of any session opens, and
 * one that can be answered from here goes first. If it closed by itself, only its own session's next takes its place.
 */
export function requestToShow(
  items: readonly Item[],
  opened: RequestPlace,
  answeredIds: readonly string[],
): RequestPlace | undefined {
  const isAnswered = (id: string): boolean => answeredIds.includes(id);
  const waiting = items
    .filter(
      (item) =>
        item.id === opened.itemId ||
        (isAnswered(opened.requestId) && item.type === 'session' && isCounted(item.session)),
    )
    .flatMap((item) => requestsOf(item).map((request) => ({ itemId: item.id, ...request })))
    .filter(({ id }) => !isAnswered(id));
  const shown =
    waiting.find(({ id }) => id === opened.requestId) ??
    waiting.find(({ answerable }) => answerable) ??
    waiting[0];
  return shown && { itemId: shown.itemId, requestId: shown.id };
}

// What clicks and keys do to the list's items.
import { send } from '../bridge';
import type { Item } from './items';
import type { ListAction } from './list-keys';
import { requestsOf } from './open-request';
import type { List } from './use-list';

export function activate(list: List, item: Item): void {
  if (item.type === 'fold') list.toggleFold(item);
  else if (item.type === 'ended') send('copyResumeCommand', item.session.id, item.session.host);
  else if (!item.hasEnded) send('goTo', item.session.key);
}

/** The items that the digits 1 to 9 go to. */
export const numberedIn = ({ items }: List): Item[] =>
  items.filter(({ type }) => type === 'session').slice(0, 9);

/** False when the action had nothing to act on. */
export function carryOut(list: List, action: ListAction): boolean {
  const item = action.type === 'digit' ? numberedIn(list)[action.digit - 1] : list.items[action.index];
  if (!item) return false;
  switch (action.type) {
    case 'select':
      list.pick(item);
      document.getElementById(item.id)?.scrollIntoView({ block: 'nearest' });
      return true;
    case 'digit':
    case 'activate':
      activate(list, item);
      return true;
    case 'menu':
      return showMenu(item);
    case 'expand':
      return expand(list, item);
    case 'collapse':
      if (item.type === 'fold' && item.isUnfolded) list.toggleFold(item);
      return !!list.openRequestId && list.stepBack();
  }
}

/** Opens what the item holds. With nothing left to open, it shows the menu. */
function expand(list: List, item: Item): boolean {
  if (item.type === 'fold' && !item.isUnfolded) list.toggleFold(item);
  else if (requestsOf(item).length > 0 && !list.openRequestId) list.openRequest(item);
  else return showMenu(item);
  return true;
}

function showMenu(item: Item): boolean {
  const box = document.getElementById(item.id)?.getBoundingClientRect();
  if (item.type !== 'session' || !box) return false;
  send('showRowMenu', item.session.key, { x: box.left + box.width / 3, y: box.bottom });
  return true;
}

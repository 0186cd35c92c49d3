// What the list holds, line by line.
import { inListOrder } from '../../model/list-order';
import type { EndedSession, Session } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';
import { labelInWords } from '../../model/wording';
import { fitsOneLine, isQuiet } from './row-text';

/** The collapsible sections at the end of the list. `quiet` holds muted and scripted sessions. */
export type Fold = 'quiet' | 'ended';

export interface SessionItem {
  type: 'session';
  id: string;
  session: Session;
  /** The session has ended. Its row keeps its place until the pointer leaves the list. */
  hasEnded: boolean;
  isOneLine: boolean;
}

export interface FoldItem {
  type: 'fold';
  id: string;
  fold: Fold;
  label: string;
  /** How many of its sessions are at a prompt. */
  waiting: number;
  isUnfolded: boolean;
}

export interface EndedItem {
  type: 'ended';
  id: string;
  session: EndedSession;
}

export type Item = SessionItem | FoldItem | EndedItem;

/** An element's id can hold no space. */
export const sessionItemId = (key: string): string => `session-${key.replace(/[\s%]/g, encodeURIComponent)}`;

const sessionItem = (session: Session): SessionItem => ({
  type: 'session',
  id: sessionItemId(session.key),
  session,
  hasEnded: false,
  isOneLine: fitsOneLine(session),
});

const endedItem = (session: EndedSession): EndedItem => ({
  type: 'ended',
  id: `ended-${sessionItemId(`${session.host}/${session.id}`)}`,
  session,
});

/** A filter also looks inside the folds. */
export function listItems({ sessions, ended }: Snapshot, filter: string, unfolded: readonly Fold[]): Item[] {
  const ordered = inListOrder(sessions);
  const quiet = ordered.filter(isQuiet);
  const plainItems = ordered.filter((session) => !isQuiet(session)).map(sessionItem);
  const [quietItems, endedItems] = [quiet.map(sessionItem), ended.map(endedItem)];
  if (filter.trim())
    return [...plainItems, ...quietItems, ...endedItems].filter(({ session }) => matches(session, filter));

  function folded(fold: Fold, label: string, items: Item[], waiting = 0): Item[] {
    const isUnfolded = unfolded.includes(fold);
    return items.length > 0
      ? [{ type: 'fold', id: `fold-${fold}`, fold, label, waiting, isUnfolded }, ...(isUnfolded ? items : [])]
      : [];
  }
  return [
    ...plainItems,
    ...folded(
      'quiet',
      quietInWords(quiet),
      quietItems,
      quiet.filter(({ status }) => status === 'permission').length,
    ),
    ...folded('ended', `Recently ended (${ended.length})`, endedItems),
  ];
}

function quietInWords(quiet: readonly Session[]): string {
  const muted = quiet.filter((session) => session.muted).length;
  const scripted = quiet.length - muted;
  return [muted > 0 && `${muted} muted`, scripted > 0 && `${scripted} scripted`].filter(Boolean).join(', ');
}

const withoutAccentsOrCase = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{Diacritic}/gu, '')
    .toLowerCase();

function matches(session: Partial<Session>, filter: string): boolean {
  const { title, project, branch, worktree, host, label = '', detail } = session;
  const names = withoutAccentsOrCase(
    [title, project, branch, worktree, host, labelInWords(label), detail].join('\n'),
  );
  return withoutAccentsOrCase(filter)
    .split(/\s+/)
    .every((word) => names.includes(word));
}

/** Keeps the order and heights of `before`, so that no row moves under the pointer. New items go last. */
export function keepItemsInPlace(
  before: readonly Item[],
  items: readonly Item[],
  sessions: readonly Session[],
): Item[] {
  const kept = before.map((item): Item => {
    if (item.type !== 'session') return items.find(({ id }) => id === item.id) ?? item;
    const session = sessions.find(({ key }) => key === item.session.key);
    return { ...item, session: session ?? item.session, hasEnded: !session };
  });
  return [...kept, ...items.filter((item) => !before.some(({ id }) => id === item.id))];
}

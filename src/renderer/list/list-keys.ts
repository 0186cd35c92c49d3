export type ListAction =
  | { type: 'select' | 'activate' | 'expand' | 'collapse' | 'menu'; index: number }
  /** Counts only the sessions, from 1. */
  | { type: 'digit'; digit: number };

const PAGE_ROWS = 8;

/** What a key does in a list of `count` items. Undefined leaves it to the filter. */
export function listActionFor(
  key: string,
  selected: number,
  count: number,
  isFiltering: boolean,
): ListAction | undefined {
  const select = (index: number): ListAction => ({
    type: 'select',
    index: Math.max(0, Math.min(index, count - 1)),
  });
  switch (key) {
    case 'ArrowDown':
      return select(selected + 1);
    case 'ArrowUp':
      return select(selected - 1);
    case 'PageDown':
      return select(selected + PAGE_ROWS);
    case 'PageUp':
      return select(selected - PAGE_ROWS);
    case 'Home':
      return select(0);
    case 'End':
      return select(count - 1);
    case 'Enter':
      return { type: 'activate', index: selected };
    case ' ':
      return isFiltering ? undefined : { type: 'activate', index: selected };
    case 'ArrowRight':
      return { type: 'expand', index: selected };
    case 'ArrowLeft':
      return { type: 'collapse', index: selected };
    case 'ContextMenu':
      return { type: 'menu', index: selected };
    default:
      return /^[1-9]$/.test(key) && !isFiltering ? { type: 'digit', digit: Number(key) } : undefined;
  }
}

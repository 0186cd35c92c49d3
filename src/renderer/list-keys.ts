export type ListAction = { type: 'select' | 'go' | 'menu'; index: number };

const PAGE_ROWS = 8;

/** What a key does in a list of `count` rows. `selected` is -1 when none is. */
export function listActionFor(key: string, selected: number, count: number): ListAction | undefined {
  const [last, current] = [count - 1, Math.max(selected, 0)];
  const select = (index: number): ListAction => ({
    type: 'select',
    index: Math.max(0, Math.min(index, last)),
  });
  switch (key) {
    case 'ArrowDown':
      return select(selected + 1);
    case 'ArrowUp':
      return select(selected < 0 ? last : selected - 1);
    case 'PageDown':
      return select(current + PAGE_ROWS);
    case 'PageUp':
      return select(current - PAGE_ROWS);
    case 'Home':
      return select(0);
    case 'End':
      return select(last);
    case 'Enter':
    case ' ':
      return { type: 'go', index: current };
    case 'ArrowRight':
    case 'ContextMenu':
      return { type: 'menu', index: current };
    default:
      return /^[1-9]$/.test(key) && Number(key) <= count ? { type: 'go', index: Number(key) - 1 } : undefined;
  }
}

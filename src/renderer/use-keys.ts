import { useLayoutEffect } from 'preact/hooks';

/** Hears every key that no element has kept to itself, wherever the focus is. */
export function useKeys(onKeyDown: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });
}

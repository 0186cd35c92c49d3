import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Page } from '../state/page';

const SHOWS_COPIED_MS = 1500;

/** Returns whether the text has just been copied, and the function that copies it. */
export function useCopy(page: Page, text: string): [boolean, () => void] {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), SHOWS_COPIED_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);

  function copy(): void {
    page.copy(text);
    setCopied(true);
  }
  return [isCopied, copy];
}

export function CopyButton({ page, text }: { page: Page; text: string }): VNode {
  const [isCopied, copy] = useCopy(page, text);
  return (
    <button class="push" onClick={copy}>
      {isCopied ? 'Copied' : 'Copy'}
    </button>
  );
}

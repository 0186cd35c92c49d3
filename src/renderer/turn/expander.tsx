import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../icons';

interface Props {
  label: ComponentChildren;
  /** Stands at the right end of the line. */
  status?: ComponentChildren;
  /** Applies until the user opens or closes it. */
  opensByItself?: boolean;
  class?: string;
  /** Called only while it is open, so that what is folded away costs nothing. */
  drawContent: () => ComponentChildren;
}

/** One line that opens to show more. */
export function Expander({ label, status, opensByItself = false, drawContent, ...props }: Props): VNode {
  const [choice, setChoice] = useState<boolean>();
  const isOpen = choice ?? opensByItself;
  return (
    <div class={`expander ${props.class ?? ''}`}>
      <button aria-expanded={isOpen} onClick={() => setChoice(!isOpen)}>
        <Icon name={isOpen ? 'opened' : 'closed'} />
        <span class="caption">{label}</span> <span class="status">{status}</span>
      </button>
      {isOpen && <div class="content">{drawContent()}</div>}
    </div>
  );
}

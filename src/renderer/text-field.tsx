import type { VNode } from 'preact';

interface Props {
  label: string;
  text: string;
  onInput: (text: string) => void;
  onReturn: () => void;
}

/** Return sends what was typed. In an empty field it does nothing. */
export const TextField = ({ label, text, onInput, onReturn }: Props): VNode => (
  <input
    class="field"
    dir="auto"
    aria-label={label}
    placeholder={label}
    value={text}
    onInput={({ currentTarget }) => onInput(currentTarget.value)}
    onKeyDown={({ key, repeat, isComposing }) =>
      key === 'Enter' && !repeat && !isComposing && text.trim() && onReturn()
    }
  />
);

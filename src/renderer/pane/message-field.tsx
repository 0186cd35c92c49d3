import type { VNode } from 'preact';

interface Props {
  label: string;
  text: string;
  isLocked?: boolean;
  onInput: (text: string) => void;
}

/** The pane's one field. It grows with its text. */
export const MessageField = ({ label, text, isLocked, onInput }: Props): VNode => (
  <textarea
    id="message"
    class="field"
    rows={1}
    dir="auto"
    aria-label={label}
    placeholder={label}
    readOnly={isLocked}
    value={text}
    onInput={({ currentTarget }) => onInput(currentTarget.value)}
  />
);

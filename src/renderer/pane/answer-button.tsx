import type { VNode } from 'preact';
import { directionOf } from '../direction';
import { commandInWords } from '../keys/press';
import type { Button } from '../state/answer-form';
import type { Page } from '../state/page';

interface Props {
  button: Button;
  look: 'push' | 'choice';
  page: Page;
}

export function AnswerButton({ button, look, page }: Props): VNode {
  const { label, description, isLive, isOn } = button;
  const { isMac } = page.view;
  const commandKey = button.commandKey?.toUpperCase();
  return (
    // Not `disabled`, which would hide it from the keyboard and from VoiceOver.
    <button
      class={look}
      aria-disabled={!isLive}
      aria-pressed={isOn}
      aria-keyshortcuts={commandKey && `${isMac ? 'Meta' : 'Control'}+${commandKey}`}
      onClick={() => page.change(() => page.pressButton(button))}
    >
      <span dir={directionOf(label)}>
        {label}
        {description && <small dir={directionOf(description)}> {description}</small>}
      </span>
      {commandKey && <kbd aria-hidden="true">{commandInWords(commandKey, isMac)}</kbd>}
    </button>
  );
}

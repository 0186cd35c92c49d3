import type { VNode } from 'preact';
import { textDirection } from '../direction';
import { commandInWords } from '../keys/press';
import type { Button } from '../state/answer-form';
import type { Page } from '../state/page';

interface Props {
  button: Button;
  variant: 'push' | 'choice';
  page: Page;
}

export function AnswerButton({ button, variant, page }: Props): VNode {
  const { label, description, isEnabled, isOn, role } = button;
  const { isMac } = page.view;
  const commandKey = button.commandKey?.toUpperCase();
  return (
    // Not `disabled`, which would hide it from the keyboard and from VoiceOver.
    <button
      class={variant}
      data-role={role}
      aria-disabled={!isEnabled}
      aria-pressed={isOn}
      aria-keyshortcuts={commandKey && `${isMac ? 'Meta' : 'Control'}+${commandKey}`}
      onClick={() => page.change(() => page.pressButton(button))}
    >
      <span dir={textDirection(label)}>
        {label}
        {description && <small dir={textDirection(description)}> {description}</small>}
      </span>
      {commandKey && <kbd aria-hidden="true">{commandInWords(commandKey, isMac)}</kbd>}
    </button>
  );
}

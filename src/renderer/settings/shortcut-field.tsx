import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ShortcutName, View } from '../../model/view';
import { acceleratorInWords } from '../../model/wording';
import { send } from '../bridge';
import { acceleratorOf } from './accelerator';

interface Props {
  name: ShortcutName;
  label: string;
  view: View;
}

export function ShortcutField({ name, label, view: { preferences, takenShortcuts, isMac } }: Props): VNode {
  const [isRecording, setRecording] = useState(false);

  function record(event: KeyboardEvent): void {
    if (!isRecording || event.key === 'Tab') return;
    event.preventDefault();
    event.stopPropagation();
    const shortcut = ['Backspace', 'Delete'].includes(event.key) ? '' : acceleratorOf(event);
    if (shortcut !== undefined) send('setPreferences', { [name]: shortcut });
    if (shortcut !== undefined || event.key === 'Escape') setRecording(false);
  }

  const hint = isRecording ? 'Two modifiers, or Delete' : takenShortcuts.includes(name) && 'Not available';
  return (
    <div class="setting">
      <span id={`${name}-label`}>{label}</span>
      <span class="hint" role="status">
        {hint}
      </span>
      <button
        id={name}
        class="push"
        aria-labelledby={`${name}-label ${name}`}
        onClick={() => setRecording(true)}
        onBlur={() => setRecording(false)}
        onKeyDown={record}
      >
        {isRecording ? 'Press keys' : acceleratorInWords(preferences[name], isMac) || 'None'}
      </button>
    </div>
  );
}

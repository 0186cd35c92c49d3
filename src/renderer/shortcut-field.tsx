import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { View } from '../model/view';
import { acceleratorInWords, acceleratorOf } from './accelerator';
import { send } from './bridge';

export function ShortcutField({ view: { preferences, isShortcutTaken, isMac } }: { view: View }): VNode {
  const [isRecording, setRecording] = useState(false);

  function record(event: KeyboardEvent): void {
    if (!isRecording || event.key === 'Tab') return;
    event.preventDefault();
    event.stopPropagation();
    const shortcut = ['Backspace', 'Delete'].includes(event.key) ? '' : acceleratorOf(event);
    if (shortcut !== undefined) send('setPreferences', { shortcut });
    if (shortcut !== undefined || event.key === 'Escape') setRecording(false);
  }

  const hint = isRecording ? 'Two modifiers, or Delete' : isShortcutTaken && 'Not available';
  return (
    <div class="setting">
      <span id="shortcut-name">Shortcut</span>
      <span class="hint" role="status">
        {hint}
      </span>
      <button
        id="shortcut"
        class="push"
        aria-labelledby="shortcut-name shortcut"
        onClick={() => setRecording(true)}
        onBlur={() => setRecording(false)}
        onKeyDown={record}
      >
        {isRecording ? 'Press keys' : acceleratorInWords(preferences.shortcut, isMac) || 'None'}
      </button>
    </div>
  );
}

import type { VNode } from 'preact';
import type { View } from '../model/view';
import { send } from './bridge';
import { adviceOn } from './notices';
import { ShortcutField } from './shortcut-field';

type Flag = 'alertOnPermission' | 'alertOnError' | 'alertOnDone' | 'sound' | 'counts' | 'pullRequests';

export function PreferencesPane({ view }: { view: View }): VNode {
  const { preferences, opensAtLogin, hooks } = view;
  const flag = (name: Flag, label: string, hint?: string): VNode => (
    <Switch
      label={label}
      hint={hint}
      isOn={preferences[name]}
      onChange={(isOn) => send('setPreferences', { [name]: isOn })}
    />
  );
  const repair = adviceOn(hooks)?.button;
  return (
    <div class="preferences">
      <section aria-labelledby="notifications">
        <h2 id="notifications">Notifications</h2>
        {flag('alertOnPermission', 'When a session needs you')}
        {flag('alertOnError', 'When a turn fails')}
        {flag('alertOnDone', 'When a turn is done')}
        {flag('sound', 'Play a sound')}
      </section>
      <section aria-labelledby="general">
        <h2 id="general">General</h2>
        {flag('counts', 'Show counts in the menu bar')}
        {flag('pullRequests', 'Show pull requests', 'Asks GitHub')}
        <Switch
          label="Open at login"
          hint={opensAtLogin === null ? 'Needs the Mac app' : undefined}
          isOn={opensAtLogin}
          onChange={(isOn) => send('setOpensAtLogin', isOn)}
        />
        <ShortcutField view={view} />
        <div class="setting">
          <span>Claude Code hooks</span>
          <span class="hint" />
          <button class="push" onClick={() => send(repair ? 'installHooks' : 'removeHooks')}>
            {repair ?? 'Remove Hooks'}
          </button>
        </div>
      </section>
    </div>
  );
}

interface SwitchProps {
  label: string;
  hint?: string;
  /** Null when it can't be used. */
  isOn: boolean | null;
  onChange: (isOn: boolean) => void;
}

const Switch = ({ label, hint, isOn, onChange }: SwitchProps): VNode => (
  <label class="setting">
    <span>{label}</span>
    <span class="hint">{hint}</span>
    <input
      type="checkbox"
      role="switch"
      checked={isOn === true}
      disabled={isOn === null}
      onChange={({ currentTarget }) => onChange(currentTarget.checked)}
    />
  </label>
);

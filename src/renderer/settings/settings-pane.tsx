import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { ruleInWords } from '../../model/rule';
import { isOptional, type AgentStatus } from '../../model/setup';
import { send } from '../bridge';
import { IconButton } from '../icons';
import { adviceOnHooks } from '../state/advice';
import type { Page } from '../state/page';
import { AgentSwitches } from './agent-switches';
import { RemoteSettings } from './remote-settings';
import { ButtonRow, LoginSwitch, Removable, Switch } from './setting-rows';
import { ShortcutField } from './shortcut-field';
import { TestBanner } from './test-banner';

type Flag =
  | 'alertOnPermission'
  | 'alertOnError'
  | 'alertOnDone'
  | 'holdBackInFront'
  | 'sound'
  | 'counts'
  | 'pullRequests';

export function SettingsPane({ page, onBack }: { page: Page; onBack: () => void }): VNode {
  const { view } = page;
  const { preferences, opensAtLogin, agents, choices, rules } = view;
  const title = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => title.current?.focus(), []);
  const flag = (name: Flag, label: string, hint?: string): VNode => (
    <Switch
      label={label}
      hint={hint}
      isOn={preferences[name]}
      onChange={(isOn) => send('setPreferences', { [name]: isOn })}
    />
  );
  return (
    <>
      <header class="title-bar">
        <IconButton icon="back" label="Back to sessions" onClick={onBack} />
        <h1 ref={title} tabIndex={-1}>
          Settings
        </h1>
      </header>
      <div class="settings">
        <Group title="Banners">
          {flag('alertOnPermission', 'When a session is waiting')}
          {flag('alertOnError', 'When a session has failed, or a limit is near')}
          {flag('alertOnDone', 'When a session is done', 'After 30 s of work or more, or with a question.')}
          {flag(
            'holdBackInFront',
            'Hold back while you are in the session’s tab',
            'The banner comes when you leave, or after 20 s.',
          )}
          {flag('sound', 'Play a sound')}
          <TestBanner page={page} name="Try a banner" />
        </Group>
        {agents.map((agent) => (
          <Group key={agent.id} title={agent.name}>
            <AgentSwitches agent={agent} choices={choices} />
            {!isOptional(agent) && <HooksButton agent={agent} />}
          </Group>
        ))}
        <Group title="General">
          {flag('counts', 'Show counts in the menu bar')}
          {flag('pullRequests', 'Show pull requests from GitHub')}
          <LoginSwitch isOn={opensAtLogin} />
          <ShortcutField name="shortcut" label="Open the list" view={view} />
          <ShortcutField name="nextShortcut" label="Go to the next session" view={view} />
        </Group>
        {rules.length > 0 && (
          <Group title="Rules">
            {rules.map((rule) => (
              <Removable
                key={JSON.stringify(rule)}
                name={ruleInWords(rule)}
                onRemove={() => send('removeRule', rule)}
              />
            ))}
          </Group>
        )}
        <Group title="Other machines">
          <RemoteSettings view={view} />
        </Group>
      </div>
    </>
  );
}

function HooksButton({ agent }: { agent: AgentStatus }): VNode {
  const repair = adviceOnHooks(agent)?.button?.label;
  return (
    <ButtonRow name="Hooks that report each session">
      <button class="push" onClick={() => send(repair ? 'installHooks' : 'removeHooks')}>
        {repair ?? 'Remove Hooks'}
      </button>
    </ButtonRow>
  );
}

const Group = ({ title, children }: { title: string; children: ComponentChildren }): VNode => (
  <section aria-label={title}>
    <h2>{title}</h2>
    {children}
  </section>
);

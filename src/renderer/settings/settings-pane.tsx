import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { ruleInWords } from '../../model/rule';
import { isOptional, type AgentStatus, type Choices } from '../../model/setup';
import type { BannerSender, View } from '../../model/view';
import { send } from '../bridge';
import { IconButton } from '../icons';
import { adviceOnHooks } from '../state/advice';
import { RemoteSettings } from './remote-settings';
import { Removable, Switch } from './setting-rows';
import { ShortcutField } from './shortcut-field';

type Flag =
  | 'alertOnPermission'
  | 'alertOnError'
  | 'alertOnDone'
  | 'holdBackInFront'
  | 'sound'
  | 'counts'
  | 'pullRequests';

export function SettingsPane({ view, onBack }: { view: View; onBack: () => void }): VNode {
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
          {flag('alertOnPermission', 'When a session needs you')}
          {flag('holdBackInFront', 'Hold back for the tab in front', 'Up to 20 s')}
          {flag('alertOnError', 'When a turn fails or a limit is near')}
          {flag('alertOnDone', 'When a turn is done', 'If it took 30 s or more')}
          {flag('sound', 'Play a sound')}
          <TestBanner sender={view.bannerSender} />
        </Group>
        <Group title="General">
          {flag('counts', 'Show counts in the menu bar')}
          {flag('pullRequests', 'Show pull requests', 'Asks GitHub')}
          <Switch
            label="Open at login"
            hint={opensAtLogin === null ? 'Needs the Mac app' : undefined}
            isOn={opensAtLogin}
            onChange={(isOn) => send('setOpensAtLogin', isOn)}
          />
          <ShortcutField name="shortcut" label="Open the list" view={view} />
          <ShortcutField name="nextShortcut" label="Go to the next" view={view} />
        </Group>
        {agents.map((agent) => (
          <AgentSettings key={agent.id} agent={agent} choices={choices} />
        ))}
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

/** An optional agent has a switch for its hooks. Any other agent has a button, and its switches need the hooks. */
export function AgentSettings({ agent, choices }: { agent: AgentStatus; choices: Choices }): VNode {
  const repair = adviceOnHooks(agent)?.button?.label;
  const lacksHooks = !isOptional(agent) && agent.health.state === 'missing';
  return (
    <Group title={agent.name}>
      {agent.switches.map(({ name, label, hint, needs }) => {
        const lacksOther = needs && !choices[needs.name];
        return (
          <Switch
            key={name}
            label={label}
            hint={lacksOther ? needs.hint : hint}
            isOn={lacksHooks || lacksOther ? null : choices[name] === true}
            onChange={(isOn) => send('setChoices', { [name]: isOn })}
          />
        );
      })}
      {!isOptional(agent) && (
        <div class="setting">
          <span>Hooks</span>
          <span class="hint" />
          <button class="push" onClick={() => send(repair ? 'installHooks' : 'removeHooks')}>
            {repair ?? 'Remove Hooks'}
          </button>
        </div>
      )}
    </Group>
  );
}

/** macOS can drop a banner without telling the app, so only the user can see whether banners work. */
const TestBanner = ({ sender }: { sender: BannerSender | null }): VNode => (
  <div class="setting">
    <span class="name">{sender ? `From ${sender.name}` : 'Try a banner'}</span>
    <span class="hint" />
    <button class="push" onClick={() => send('sendTestBanner')}>
      Send Test
    </button>
    {sender && (
      <button
        class="push"
        title="Open System Settings › Notifications"
        onClick={() => send('openBannerSettings')}
      >
        Settings…
      </button>
    )}
  </div>
);

const Group = ({ title, children }: { title: string; children: ComponentChildren }): VNode => (
  <section aria-label={title}>
    <h2>{title}</h2>
    {children}
  </section>
);

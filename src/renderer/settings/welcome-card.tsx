// The card of the first launch. It stays under the list until the user presses Done, or the app quits.
import type { VNode } from 'preact';
import { isOptional } from '../../model/setup';
import type { View, Welcome } from '../../model/view';
import { acceleratorInWords } from '../../model/wording';
import { send } from '../bridge';
import type { Page } from '../state/page';
import { AgentSwitches } from './agent-switches';
import { LoginSwitch } from './setting-rows';
import { TestBanner } from './test-banner';

export function WelcomeCard({ page, welcome }: { page: Page; welcome: Welcome }): VNode {
  const { view } = page;
  const { agents, choices, preferences, isMac, opensAtLogin } = view;
  const shortcut = acceleratorInWords(preferences.shortcut, isMac);
  return (
    <section class="welcome" aria-labelledby="welcome-title">
      <h2 id="welcome-title">Welcome to ccperch</h2>
      <p>
        Your sessions appear in this list, and the bird turns amber when one is waiting for you.{' '}
        {shortcut && `${shortcut} opens the list.`}
      </p>
      <p>{describeAdditions(view)}</p>
      <div class="choices">
        {agents
          .filter(({ isFound, isInUse }) => isFound || isInUse)
          .map((agent) => (
            <AgentSwitches key={agent.id} agent={agent} choices={choices} without={welcome.choices} />
          ))}
        <LoginSwitch isOn={opensAtLogin} hint="The bird comes back after a restart." />
        <TestBanner page={page} name="Banners" />
      </div>
      <div class="buttons">
        <button class="push" onClick={() => page.leave('openSample')}>
          Try a Sample Request
        </button>
        <button class="push" onClick={() => send('closeWelcome')}>
          Done
        </button>
      </div>
    </section>
  );
}

/** Describes what is installed right now, so the text stays true when the user flips one of the card's switches. */
function describeAdditions({ hooksFiles, agents, choices }: View): string {
  if (hooksFiles.length === 0) return 'ccperch has added nothing to your agents’ settings.';
  const inUse = agents.filter(({ isInUse, health }) => isInUse && health.state !== 'missing');
  const hasMod = choices.mod && inUse.some(({ switches }) => switches.some(({ name }) => name === 'mod'));
  const mod = hasMod ? ', and a mod (a small plugin) that reports usage limits' : '';
  const steps = inUse.map((agent) => (isOptional(agent) ? `switch ${agent.name} off` : 'press Remove Hooks'));
  return `ccperch added its hooks to ${hooksFiles.join(' and ')}${mod}. To undo that, ${steps.join(' and ')} in Settings.`;
}

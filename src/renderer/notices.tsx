// What the dropdown says besides its rows.
import type { VNode } from 'preact';
import type { BannerProblem } from '../model/banner';
import type { Health } from '../model/health';
import { send } from './bridge';
import { IconButton } from './icons';

interface Advice {
  heading: string;
  text: string;
  /** Set where installing mends it. */
  button?: string;
}

export function adviceOn(hooks: Health): Advice | undefined {
  switch (hooks.state) {
    case 'ok':
      return undefined;
    case 'missing':
      return {
        heading: 'The hooks are not installed',
        text: 'They tell ccperch what each session does and asks.',
        button: 'Install Hooks',
      };
    case 'stale':
      return { heading: 'The hooks need repair', text: `Found: ${hooks.problem}.`, button: 'Repair Hooks' };
    case 'disabled':
      return { heading: 'Hooks are turned off', text: `${hooks.problem}.` };
    case 'unreadable':
      return { heading: "Claude Code's settings can't be read", text: `${hooks.problem}.` };
  }
}

const ALL_IS_WELL: Advice = {
  heading: 'No sessions',
  text: 'The hooks are installed. Run claude in a terminal, and the session appears here.',
};

export const NoSessions = ({ hooks }: { hooks: Health }): VNode => (
  <AdviceBlock look="empty" advice={adviceOn(hooks) ?? ALL_IS_WELL} />
);

export function HooksNotice({ hooks }: { hooks: Health }): VNode | null {
  const advice = adviceOn(hooks);
  return advice ? <AdviceBlock look="notice" advice={advice} /> : null;
}

const AdviceBlock = ({ look, advice }: { look: 'empty' | 'notice'; advice: Advice }): VNode => (
  <div class={look}>
    <div>
      <h2>{advice.heading}</h2>
      <p>{advice.text}</p>
    </div>
    {advice.button && (
      <button class="push" onClick={() => send('installHooks')}>
        {advice.button}
      </button>
    )}
  </div>
);

export const Notice = ({ text }: { text: string | null }): VNode => (
  <div role="status">
    {text && (
      <div class="notice">
        <p>{text}</p>
        <IconButton icon="dismiss" label="Dismiss" onClick={() => send('dismissNotice')} />
      </div>
    )}
  </div>
);

export const BannerNotice = ({ problem }: { problem: BannerProblem }): VNode => (
  <div class="notice">
    <div>
      <h2>Banners can't be shown</h2>
      <p>{problem.cure}</p>
    </div>
    {problem.settingsUrl && (
      <button class="push" onClick={() => send('openBannerSettings')}>
        Open Settings
      </button>
    )}
    <IconButton icon="dismiss" label="Dismiss" onClick={() => send('dismissBannerProblem')} />
  </div>
);

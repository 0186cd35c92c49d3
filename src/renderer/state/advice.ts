// What the list says until it is mended or answered.
import type { Health } from '../../model/health';
import type { Command, InstallChoices, View } from '../../model/view';

const [claude, codex] = [
  { name: 'Claude Code', program: 'claude' },
  { name: 'Codex', program: 'codex' },
];

interface Action {
  label: string;
  command: Command;
}

export interface Advice {
  heading: string;
  text: string;
  button?: Action;
  dismissal?: Action;
}

export function adviceOnHooks(hooks: Health): Advice | undefined {
  const installing = (label: string): Action => ({ label, command: ['installHooks'] });
  switch (hooks.state) {
    case 'ok':
      return undefined;
    case 'missing':
      return {
        heading: 'The hooks are not installed',
        text: 'They tell ccperch what each session does and asks.',
        button: installing('Install Hooks'),
      };
    case 'stale':
      return {
        heading: 'The hooks need repair',
        text: `Found: ${hooks.problem}.`,
        button: installing('Repair Hooks'),
      };
    case 'disabled':
      return { heading: 'Hooks are turned off', text: `${hooks.problem}.` };
    case 'unreadable':
      return { heading: `${claude.name}'s settings can't be read`, text: `${hooks.problem}.` };
  }
}

const choosing = (label: string, changes: Partial<InstallChoices>): Action => ({
  label,
  command: ['setChoices', changes],
});

function codexAdvice({ codex: health }: View): Advice | undefined {
  if (!('problem' in health)) return undefined;
  const button = health.state === 'missing' ? choosing('Repair', { codex: true }) : undefined;
  return { heading: `${codex.name} needs a step from you`, text: health.problem, button };
}

const bannerAdvice = ({ bannerProblem }: View): Advice | undefined =>
  bannerProblem
    ? {
        heading: "Banners can't be shown",
        text: bannerProblem.cure,
        button: bannerProblem.settingsUrl
          ? { label: 'Open Settings', command: ['openBannerSettings'] }
          : undefined,
        dismissal: { label: 'Dismiss', command: ['dismissBannerProblem'] },
      }
    : undefined;

/** One at a time, and each only until it is answered. */
function offerIn({ choices, codex: health, hasOnlyCodex }: View): Advice | undefined {
  if (health.state === 'found' && choices.codex === undefined)
    return {
      heading: `List your ${codex.name} sessions?`,
      text: 'It adds hooks, which you then trust there.',
      button: choosing(`Add ${codex.name}`, { codex: true }),
      dismissal: choosing('No, thanks', { codex: false }),
    };
  if (choices.mod !== undefined || hasOnlyCodex) return undefined;
  return {
    heading: 'Show your usage limits?',
    text: `A mod for ${claude.name} reports them.`,
    button: choosing('Add Mod', { mod: true }),
    dismissal: choosing('No, thanks', { mod: false }),
  };
}

export function adviceInEmptyList(view: View): Advice {
  const { hasOnlyCodex, choices } = view;
  const programs = [!hasOnlyCodex && claude.program, choices.codex && codex.program]
    .filter(Boolean)
    .join(' or ');
  const text = programs
    ? `The hooks are installed. Run ${programs} in a terminal, and the session appears here.`
    : `${codex.name} is switched off in the settings.`;
  return adviceOnHooks(view.hooks) ?? { heading: 'No sessions', text };
}

/** An offer waits until nothing is wrong. */
export function standingAdvice(view: View): Advice[] {
  const onHooks = adviceOnHooks(view.hooks);
  const problems = [onHooks, codexAdvice(view), bannerAdvice(view)].filter((advice) => advice !== undefined);
  const offer = problems.length === 0 && offerIn(view);
  if (offer) return [offer];
  // With no sessions, the advice on the hooks stands in place of the list.
  return problems.filter((advice) => advice !== onHooks || view.snapshot.sessions.length > 0);
}

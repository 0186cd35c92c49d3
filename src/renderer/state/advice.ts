// What the list tells the user until a problem is fixed or an offer is answered.
import { isOptional, type AgentStatus, type Choices } from '../../model/setup';
import type { Command, View } from '../../model/view';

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

const choosing = (label: string, changes: Choices): Action => ({ label, command: ['setChoices', changes] });

export function adviceOnHooks(agent: AgentStatus): Advice | undefined {
  const { id, name, health } = agent;
  if (health.state === 'ok') return undefined;
  const text = `${health.problem}.`;
  if (isOptional(agent)) {
    const canRepair = health.state === 'missing' || health.state === 'stale';
    return {
      heading: `${name} needs a step from you`,
      text,
      button: canRepair ? choosing('Repair', { [id]: true }) : undefined,
    };
  }
  const installing = (label: string): Action => ({ label, command: ['installHooks'] });
  switch (health.state) {
    case 'missing':
      return {
        heading: 'The hooks are not installed',
        text: 'They tell ccperch what each session does and asks.',
        button: installing('Install Hooks'),
      };
    case 'stale':
      return { heading: 'The hooks need repair', text: `Found: ${text}`, button: installing('Repair Hooks') };
    case 'unreadable':
      return { heading: `${name}'s settings can't be read`, text };
    default:
      return { heading: 'Hooks are turned off', text };
  }
}

const bannerAdvice = ({ bannerProblem }: View): Advice | undefined =>
  bannerProblem
    ? {
        heading: "Banners can't be shown",
        text: bannerProblem.fix,
        button: bannerProblem.settingsUrl
          ? { label: 'Open Settings', command: ['openBannerSettings'] }
          : undefined,
        dismissal: { label: 'Dismiss', command: ['dismissBannerProblem'] },
      }
    : undefined;

/** The first switch that the user has not been asked about. The offer of a whole agent comes before any other. */
function nextOffer({ agents, choices }: View): Advice | undefined {
  const agentsToAdd = agents.filter((agent) => isOptional(agent) && agent.isFound && !agent.isInUse);
  const switches = [...agentsToAdd, ...agents.filter(({ isInUse }) => isInUse)].flatMap((agent) =>
    agent.switches.filter(({ name }) => (name === agent.id) !== agent.isInUse),
  );
  const { name, offer } = switches.find((each) => each.offer && choices[each.name] === undefined) ?? {};
  if (!name || !offer) return undefined;
  return {
    heading: offer.heading,
    text: offer.text,
    button: choosing(offer.button, { [name]: true }),
    dismissal: choosing('No, thanks', { [name]: false }),
  };
}

export function adviceInEmptyList({ agents }: View): Advice {
  const programs = agents.flatMap(({ isInUse, program }) => (isInUse ? program : []));
  const switchedOff = agents.flatMap(({ isFound, name }) => (isFound ? name : []));
  const text =
    programs.length > 0
      ? `The hooks are installed. Run ${programs.join(' or ')} in a terminal, and the session appears here.`
      : switchedOff.map((name) => `${name} is switched off in the settings.`).join(' ');
  const [onHooks] = agents.flatMap((agent) => (isOptional(agent) ? [] : (adviceOnHooks(agent) ?? [])));
  return onHooks ?? { heading: 'No sessions', text };
}

/** The notices above the list. An offer is shown only while nothing is wrong. */
export function standingAdvice(view: View): Advice[] {
  const problemsWith = (agents: AgentStatus[]): Advice[] =>
    [...agents.map(adviceOnHooks), bannerAdvice(view)].filter((advice) => advice !== undefined);
  if (problemsWith(view.agents).length === 0) return [nextOffer(view) ?? []].flat();
  // While there are no sessions, the empty list itself gives the advice for an agent that is not optional.
  return problemsWith(view.snapshot.sessions.length > 0 ? view.agents : view.agents.filter(isOptional));
}

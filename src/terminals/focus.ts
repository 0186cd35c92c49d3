// Brings a session's own tab or pane to the front. A wrong tab is worse than none, so it never guesses.
import type { Arrival } from '../model/arrival';
import type { Place } from '../model/place';
import { oneLine } from '../model/text';
import type { Run } from '../system/programs';
import { stepsFor, type Steps } from './apps';
import { Machine } from './machine';
import { showInMultiplexers } from './multiplexers/panes';
import { NO_SUCH_TAB } from './scripts';

export async function focus(place: Place, machine = new Machine()): Promise<Arrival> {
  const shown = await showInMultiplexers(place, machine);
  if ('problem' in shown) return { moved: false, ...shown };

  const { terminal, isPaneShown } = shown;
  const steps = stepsFor(terminal, machine.platform);
  if (steps.select || steps.raise) {
    const arrival = await follow(steps, machine.run);
    return { ...arrival, moved: arrival.moved || isPaneShown };
  }
  if (isPaneShown) return { moved: true };
  const hint = terminal.tty ? `Look for the one on ${terminal.tty}.` : 'It may have none.';
  return { moved: false, problem: `ccperch can't tell which window this session is in. ${hint}` };
}

async function follow({ app, select, raise }: Steps, run: Run): Promise<Arrival> {
  const outcomes = [];
  for (const command of [select, raise]) if (command) outcomes.push(await run(command));
  const [error] = outcomes.flatMap((outcome) =>
    outcome.ok || outcome.error.includes(NO_SUCH_TAB) ? [] : [outcome.error],
  );
  return { moved: outcomes.some(({ ok }) => ok), problem: error && explain(error, app) };
}

function explain(error: string, app: string): string {
  if (error.includes('-1743')) {
    return `macOS did not let ccperch control ${app}. Allow it in System Settings › Privacy & Security › Automation.`;
  }
  const cure = error.endsWith('was not found')
    ? 'Install it, or put it on the PATH.'
    : 'Switch to it by hand.';
  return `${app} could not show the session: ${oneLine(error)}. ${cure}`;
}

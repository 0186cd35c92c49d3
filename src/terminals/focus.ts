// Brings a session's own tab or pane to the front. A wrong tab is worse than none, so it never guesses.
import type { Arrival } from '../model/arrival';
import type { Place } from '../model/place';
import { oneLine } from '../model/text';
import { Machine, type ProgramFailure, type RunProgram } from '../system/programs';
import { stepsFor, type Steps } from './apps';
import { showInMultiplexers } from './multiplexers/nesting';
import { scriptErrorKind } from './scripts';

export async function focus(place: Place, machine = new Machine()): Promise<Arrival> {
  const shown = await showInMultiplexers(place, machine);
  if ('problem' in shown) return { moved: false, ...shown };

  const { terminal, isPaneShown } = shown;
  const steps = stepsFor(terminal, machine.platform);
  if (steps.select || steps.raise) {
    const arrival = await runSteps(steps, machine.run);
    return { ...arrival, moved: arrival.moved || isPaneShown };
  }
  if (isPaneShown) return { moved: true };
  const hint = terminal.tty ? `Look for the one on ${terminal.tty}.` : 'It may have none.';
  return { moved: false, problem: `ccperch can't tell which window this session is in. ${hint}` };
}

async function runSteps({ app, select, raise }: Steps, run: RunProgram): Promise<Arrival> {
  const results = [];
  if (select) results.push(await run(select));
  if (raise) results.push(await run(raise));
  // When the tab is not found, raising the app is all that can be done, and is no failure.
  const failure = results
    .filter((result) => !result.ok)
    .find(({ error }) => scriptErrorKind(error) !== 'noSuchTab');
  return { moved: results.some(({ ok }) => ok), problem: failure && explain(failure, app) };
}

function explain({ kind, error }: ProgramFailure, app: string): string {
  if (scriptErrorKind(error) === 'notPermitted') {
    // macOS asks on behalf of the app that began the chain of processes, which may be a terminal. So the message names
    // both.
    const where = 'System Settings › Privacy & Security › Automation';
    return `macOS did not let ccperch control ${app}. Allow it in ${where}, under ccperch or the terminal that started it.`;
  }
  const fix = kind === 'notFound' ? 'Install it, or put it on the PATH.' : 'Switch to it by hand.';
  return `${app} could not show the session: ${oneLine(error)}. ${fix}`;
}

// Brings a session's own tab or pane to the front. A wrong tab is worse than none, so it never guesses.
import type { Arrival } from '../model/arrival';
import type { Place } from '../model/place';
import { oneLine } from '../model/text';
import { Machine, type ProgramResult, type RunProgram } from '../system/programs';
import { stepsFor, type Selection, type Steps } from './apps';
import { showInMultiplexers } from './multiplexers/way-to-terminal';
import { meansNoSuchTab } from './scripts';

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

async function follow({ app, select, raise }: Steps, run: RunProgram): Promise<Arrival> {
  const results = [];
  if (select) results.push(await runUnderEitherName(select, run));
  if (raise) results.push(await run(raise));
  const [error] = results.flatMap((result) =>
    result.ok || meansNoSuchTab(result.error) ? [] : [result.error],
  );
  return { moved: results.some(({ ok }) => ok), problem: error && explain(error, app) };
}

const isNotFound = (error: string): boolean => error.endsWith('was not found');

async function runUnderEitherName(
  { formerName, ...call }: Selection,
  run: RunProgram,
): Promise<ProgramResult> {
  const result = await run(call);
  return !result.ok && isNotFound(result.error) && formerName
    ? run({ ...call, program: formerName })
    : result;
}

function explain(error: string, app: string): string {
  if (error.includes('-1743')) {
    // macOS holds the app responsible that began the chain of processes.
    const where = 'System Settings › Privacy & Security › Automation';
    return `macOS did not let ccperch control ${app}. Allow it in ${where}, under ccperch or the terminal that started it.`;
  }
  const cure = isNotFound(error) ? 'Install it, or put it on the PATH.' : 'Switch to it by hand.';
  return `${app} could not show the session: ${oneLine(error)}. ${cure}`;
}

// Brings a session's own tab or pane to the front. A wrong tab is worse than none, so it never guesses.
import type { Arrival } from '../model/arrival';
import type { Place } from '../model/place';
import { oneLine, shellWord } from '../model/text';
import { run as runProgram, type Run } from '../system/programs';
import { stepsFor, type Steps, type Terminal } from './apps';
import { terminalOf } from './inspect';
import { NO_SUCH_TAB } from './scripts';
import { showPane } from './tmux';

const MOST_NESTED_TMUXES = 3;

export async function focus(
  place: Place,
  run: Run = runProgram,
  platform = process.platform,
): Promise<Arrival> {
  if (place.jobId) {
    return {
      moved: false,
      problem: `It runs in the background. To attach, run: claude attach ${shellWord(place.jobId)}`,
    };
  }
  let terminal: Terminal = await terminalOf(place, run);
  let panesShown = 0;
  for (; panesShown < MOST_NESTED_TMUXES; panesShown++) {
    const outcome = await showPane(terminal, run);
    if (!outcome) break;
    if ('problem' in outcome) return { moved: false, problem: outcome.problem };
    terminal = outcome.client;
  }

  const steps = stepsFor(terminal, platform);
  if (steps.select || steps.raise) {
    const arrival = await follow(steps, run);
    return { ...arrival, moved: arrival.moved || panesShown > 0 };
  }
  if (panesShown > 0) return { moved: true };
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

// The way from a session, through the multiplexers around it, to the terminal that a person looks at.
import type { Place } from '../../model/place';
import { Machine } from '../../system/programs';
import { onlyTheApp, terminalOf, type Terminal } from '../terminal';
import type { FindPane, Pane, ShowResult } from './pane';
import { findScreenWindow } from './screen';
import { findTmuxPane } from './tmux';
import { findZellijPane } from './zellij';

const MULTIPLEXERS: FindPane[] = [findScreenWindow, findZellijPane, findTmuxPane];

const DEEPEST_NESTING = 3;

export async function paneOf(terminal: Terminal, machine: Machine): Promise<Pane | undefined> {
  for (const find of MULTIPLEXERS) {
    const pane = await find(terminal, machine);
    if (pane) return pane;
  }
  return undefined;
}

/**
 * Shows the session's pane in each multiplexer around it, and gives the terminal of the outermost client.
 * Outside a multiplexer that is the session's own.
 */
export async function showInMultiplexers(place: Place, machine = new Machine()): Promise<ShowResult> {
  const command = place.job?.attachCommand;
  if (command) return { problem: `It runs in the background. To attach, run: ${command}`, command };

  let terminal = await terminalOf(place, machine);
  let isPaneShown = false;
  for (let depth = 0; depth < DEEPEST_NESTING; depth++) {
    const shown = await (await paneOf(terminal, machine))?.show();
    if (!shown) break;
    if ('problem' in shown) return shown;
    terminal = shown.terminal;
    isPaneShown ||= shown.isPaneShown;
  }
  // screen and Zellij pass on the variables of the tab that started their server, which may show anything by now. So
  // only the variables that name the app are kept.
  const { STY, ZELLIJ_SESSION_NAME } = terminal.variables;
  return { terminal: STY || ZELLIJ_SESSION_NAME ? onlyTheApp(terminal) : terminal, isPaneShown };
}

import type { Place, Tab } from '../model/place';
import { oneLine } from '../model/text';
import { Machine } from '../system/programs';
import { paneOf } from './multiplexers/nesting';
import { terminalOf } from './terminal';

/** Finds the name of each session's tab, given the place where it runs. Each tmux server is asked only once. */
export async function tabsOf(
  places: ReadonlyMap<string, Place>,
  machine = new Machine(),
): Promise<Record<string, Tab>> {
  const tabs = [...places].map(async ([key, place]) => [key, await tabOf(place, machine)] as const);
  return Object.fromEntries(await Promise.all(tabs));
}

async function tabOf(place: Place, machine: Machine): Promise<Tab> {
  if (place.job) return { attachCommand: place.job.attachCommand };
  const terminal = await terminalOf(place, machine);
  const pane = await paneOf(terminal, machine);
  const name = pane?.name ?? terminal.tty?.replace('/dev/', '');
  return { name: name && oneLine(name), attachCommand: pane?.attachCommand };
}

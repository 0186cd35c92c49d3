// The title that a program has given its terminal, from the terminals that tell it without asking the user's consent.
import * as v from 'valibot';
import { parseJson } from '../system/files';
import { parseOrSkip } from '../system/lenient';
import type { Machine } from '../system/programs';
import { socketOf, tmuxCall } from './multiplexers/tmux-server';
import type { Terminal } from './terminal';

const WezTermPanes = v.array(v.object({ tty_name: v.nullish(v.string()), title: v.string() }));

const KittyWindows = v.array(
  v.object({
    tabs: v.array(v.object({ windows: v.array(v.object({ id: v.number(), title: v.string() })) })),
  }),
);

/** Returns nothing when the terminal can't be asked. */
export async function readTitle({ variables, tty }: Terminal, machine: Machine): Promise<string | undefined> {
  const { TERM, TERM_PROGRAM, WEZTERM_UNIX_SOCKET, KITTY_LISTEN_ON = '', KITTY_WINDOW_ID } = variables;
  // These two pass on the variables of the tab that started their server, which may show anything by now.
  if (!tty || variables.STY || variables.ZELLIJ_SESSION_NAME) return undefined;

  const socket = socketOf(variables);
  if (socket) {
    const panes = await machine.outputOf(
      tmuxCall(socket, 'list-panes', '-a', '-F', '#{pane_tty} #{pane_title}'),
    );
    return panes
      .split('\n')
      .find((line) => `${line} `.startsWith(`${tty} `))
      ?.slice(tty.length + 1);
  }
  if (TERM_PROGRAM === 'WezTerm') {
    const output = await machine.outputOf({
      program: 'wezterm',
      args: ['cli', '--no-auto-start', 'list', '--format', 'json'],
      env: WEZTERM_UNIX_SOCKET ? { WEZTERM_UNIX_SOCKET } : undefined,
      folders: ['/Applications/WezTerm.app/Contents/MacOS'],
    });
    return parseOrSkip(WezTermPanes, parseJson(output))?.find(({ tty_name }) => tty_name === tty)?.title;
  }
  if (TERM === 'xterm-kitty' && KITTY_LISTEN_ON.startsWith('unix:')) {
    const output = await machine.outputOf({
      program: 'kitten',
      args: ['@', '--to', KITTY_LISTEN_ON, 'ls'],
      folders: ['/Applications/kitty.app/Contents/MacOS'],
    });
    const tabs = parseOrSkip(KittyWindows, parseJson(output))?.flatMap(({ tabs }) => tabs);
    return tabs?.flatMap(({ windows }) => windows).find(({ id }) => `${id}` === KITTY_WINDOW_ID)?.title;
  }
  return undefined;
}

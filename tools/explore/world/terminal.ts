// A shell in a tmux of its own. A second window stays in front of it, so that going there can be seen.
import fs from 'node:fs';
import { eventually, sleep } from '../../../__tests__/support/waiting';

/** How long an agent gets to show what a key should bring, on a busy machine. */
export const SCREEN_TIMEOUT_MS = 60_000;

export function openTerminal(tmux, folder, env) {
  const variables = Object.entries(env).flatMap(([name, value]) => ['-e', `${name}=${value}`]);
  const pane = ['-x', '120', '-y', '50', '-c', folder, ...variables, '-P', '-F', '#{pane_pid}'];
  const shell = Number(tmux('new-session', '-d', ...pane, 'bash', '--norc', '--noprofile'));
  tmux('new-window', 'sleep', 'infinity');
  const target = ['-t', ':0'];

  const terminal = {
    screen: () => tmux('capture-pane', ...target, '-p'),
    /** Of the program that the shell runs. */
    pid: () => parseInt(fs.readFileSync(`/proc/${shell}/task/${shell}/children`, 'utf8')) || undefined,
    isInFront: () => tmux('display', '-p', '#{window_index}') === '0',
    leave: () => tmux('select-window', '-t', ':1'),
    press: (...keys) => tmux('send-keys', ...target, ...keys),
    async until(what, isSo) {
      for (
        const deadline = Date.now() + SCREEN_TIMEOUT_MS;
        !(await isSo(terminal.screen()));
        await sleep(100)
      )
        if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}.`);
    },
    shows: (pattern) => terminal.until(pattern, (screen) => pattern.test(screen)),
    /** Empties the input field, into which a rewind has put this prompt. */
    erase: (prompt) =>
      terminal.until('an empty field', (screen) => {
        terminal.press('C-e', 'C-u');
        return !screen.includes(prompt);
      }),
    /** Types a line and sends it. An Enter that follows the text at once would count as part of a paste. */
    async say(text) {
      terminal.press('-l', text);
      await eventually(() => terminal.screen().includes(text), SCREEN_TIMEOUT_MS);
      await sleep(400);
      terminal.press('Enter');
    },
  };
  return terminal;
}

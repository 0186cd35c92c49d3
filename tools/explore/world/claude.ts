// How a person reads and works Claude Code's terminal.
import { sleep } from '../../../__tests__/support/waiting';
import { requestOn, stateOn } from '../../record/screen';

const FORM = /Which region\?[^]*Accept/;
const MODES = { plan: /plan mode on/, ask: /manual mode on/ };

export const CLAUDE = {
  name: 'claude',

  /** One of `waiting`, `working` and `idle`, or nothing when the screen doesn't tell. */
  stateOn(screen) {
    const state = FORM.test(screen) ? 'waiting' : stateOn(screen);
    return state === 'error' ? 'idle' : state;
  },

  dialogOn: (screen) => FORM.exec(screen)?.[0] ?? requestOn(screen),

  async start(terminal, isResuming) {
    await terminal.say(`clear; claude --permission-mode default${isResuming ? ' --continue' : ''}`);
    await terminal.shows(/mode on/);
  },

  async setMode(terminal, mode) {
    const shown = () => /\w+ (mode|edits) on/.exec(terminal.screen())?.[0];
    while (!MODES[mode].test(shown())) {
      const before = shown();
      terminal.press('BTab');
      await terminal.until('the next mode', () => shown() !== before);
    }
  },

  async approve(terminal, { kind }) {
    if (kind === 'plan') return terminal.press(/(\d)\. Yes, manually/.exec(terminal.screen())[1]);
    if (kind === 'form') {
      await terminal.say('Europe');
      await sleep(400);
    }
    terminal.press('Enter');
  },

  async clear(terminal) {
    await terminal.say('/clear');
    await terminal.until('an empty screen', (screen) => !/❯ .*@@/.test(screen));
  },

  async compact(terminal) {
    await terminal.say('/compact');
    await terminal.shows(/Compacted|Not enough messages/);
  },

  async fork(terminal) {
    await terminal.say('/branch');
    // An earlier fork's notice can still be on screen, but a prompt follows that one.
    await terminal.shows(/Branched(?![^]*❯ .*@@)/);
  },

  async rewind(terminal, prompt) {
    await terminal.say('/rewind');
    await terminal.shows(/❯ \(current\)/);
    await sleep(400);
    terminal.press('Up');
    await terminal.until('the last prompt', (screen) => !/❯ \(current\)/.test(screen));
    terminal.press('Enter');
    await terminal.shows(/Restore conversation/);
    await sleep(400);
    terminal.press(/(\d)\. Restore conversation/.exec(terminal.screen())[1]);
    await terminal.until('the prompt', (screen) => !/Restore/.test(screen) && screen.includes(prompt));
    await terminal.erase(prompt);
  },

  async quit(terminal) {
    await terminal.say('/exit');
    await terminal.until('the shell', () => !terminal.pid());
  },
};

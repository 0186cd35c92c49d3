// How a person reads and works Codex's terminal.
import { DIALOG, WORKING } from '../../../__tests__/e2e/rig/codex';
import { sleep } from '../../../__tests__/support/waiting';

const FORM = /Which region\?/;
const FOOTER = /GPT-\S+ .*·/i;
const REVIEW = /Hooks need review/;
const WHERE = /Where should/;
/** An earlier fork's notice can still be on screen, but a prompt follows that one. */
const FORKED = /(forked from|Fork created)(?![^]*› .*@@)/i;
/** Codex refuses to resume a thread that its daemon is just unloading. */
const STILL_CLOSING = /Failed to resume session/;
const PLAN_MODE = /Plan mode/;

/** Runs a command that opens another thread, which may first ask in which folder. */
async function openThread(terminal, command, hasOpened) {
  await terminal.say(command);
  await terminal.until(`the end of ${command}`, (screen) => WHERE.test(screen) || hasOpened(screen));
  await sleep(400);
  if (WHERE.test(terminal.screen())) terminal.press('Enter');
  await terminal.until(`the end of ${command}`, (screen) => !WHERE.test(screen) && hasOpened(screen));
}

export const CODEX = {
  name: 'codex',

  /** One of `waiting`, `working` and `idle`, or nothing when the screen doesn't tell. */
  stateOn(screen) {
    if (DIALOG.test(screen) || FORM.test(screen)) return 'waiting';
    if (WORKING.test(screen)) return 'working';
    return FOOTER.test(screen) ? 'idle' : undefined;
  },

  dialogOn: (screen) => FORM.exec(screen)?.[0] ?? screen.slice(screen.search(DIALOG)),

  async start(terminal, isResuming, { hasDaemon }) {
    await terminal.say(`clear; codex${isResuming ? ' resume --last' : ''}${hasDaemon ? '' : ' --no-daemon'}`);
    await terminal.until('Codex', (screen) =>
      [REVIEW, FOOTER, DIALOG, FORM, STILL_CLOSING].some((sign) => sign.test(screen)),
    );
    await sleep(1000);
    if (STILL_CLOSING.test(terminal.screen())) return CODEX.start(terminal, isResuming, { hasDaemon });
    if (!REVIEW.test(terminal.screen())) return;
    terminal.press('2');
    await sleep(300);
    terminal.press('Enter');
    await terminal.until('the prompt', (screen) => FOOTER.test(screen) && !REVIEW.test(screen));
  },

  async setMode(terminal, mode) {
    const isSet = (screen) => PLAN_MODE.test(screen.split('\n').slice(-3).join()) === (mode === 'plan');
    if (!isSet(terminal.screen())) terminal.press('BTab');
    await terminal.until(`the mode ${mode}`, isSet);
  },

  async approve(terminal, { kind }) {
    if (kind === 'form') await terminal.say('Europe');
    else terminal.press(kind === 'question' ? 'Enter' : 'y');
  },

  clear: (terminal) => openThread(terminal, '/clear', (screen) => !screen.includes('@@')),

  fork: (terminal) => openThread(terminal, '/fork', (screen) => FORKED.test(screen)),

  async compact(terminal) {
    await terminal.say('/compact');
    await terminal.shows(/Context compacted/);
  },

  async rewind(terminal, prompt) {
    terminal.press('Escape');
    await terminal.shows(/esc again/);
    terminal.press('Escape');
    await sleep(1000);
    terminal.press('Enter');
    await terminal.shows(new RegExp(`Conversation reverted[^]*${prompt}`));
    await terminal.erase(prompt);
  },

  async openSideChat(terminal) {
    await terminal.say('/side');
    await terminal.shows(/Side chat/);
  },

  async closeSideChat(terminal) {
    terminal.press('C-c');
    await terminal.shows(/Cancel +Archive/);
    await sleep(400);
    terminal.press('Right');
    await sleep(400);
    terminal.press('Enter');
    await terminal.until('the main thread', (screen) => !/Side chat/.test(screen));
  },

  async quit(terminal) {
    await terminal.say('/quit');
    await terminal.until('the shell', () => !terminal.pid());
  },
};

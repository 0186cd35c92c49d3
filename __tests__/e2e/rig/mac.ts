// The built app, command and hook, as if on a Mac. It shows what they ask of macOS, not what macOS then does.
import path from 'node:path';
import { write } from '../../support/files';
import { installNotifier } from '../../support/mac/notification-centre';
import { callsOf, macProgram } from '../../support/mac/programs';
import { fakeSession } from '../../support/processes';
import { APP_COMMAND, launchApp } from './app';

const DISGUISE = path.resolve('__tests__/e2e/rig/mac-disguise.cjs');

/** For the command and the hook. */
export const AS_IF_MAC = { NODE_OPTIONS: `--require "${DISGUISE}"` };

// Electron takes this option only ahead of the app's folder.
APP_COMMAND.splice(1, 0, '--require', DISGUISE);

export { callsOf, macProgram };

beforeEach(() => {
  for (const name of ['wezterm', 'kitten']) macProgram(name);
  installNotifier();
  write('mac/calls', '');
});

/** The arguments of each call of terminal-notifier, as one line. */
export const helperCalls = () => callsOf('terminal-notifier').map((call) => call.slice(1).join(' '));

export const macSession = (id, { env = {}, ...options } = {}) =>
  fakeSession(id, { cwd: `/code/${id}`, env: { ...AS_IF_MAC, ...env }, ...options });

export const ITERM = { TERM_PROGRAM: 'iTerm.app', ITERM_SESSION_ID: 'w0t1p0:5F-3A' };
export const ITERM_JUMP = [
  ['open', 'iterm2:reveal?sessionid=w0t1p0:5F-3A'],
  ['open', '-b', 'com.googlecode.iterm2'],
];

export async function launchOnMac({ isPackaged = false } = {}) {
  const app = await launchApp(isPackaged ? ['--as-packaged'] : []);
  return {
    ...app,
    /** For the events that only macOS sends, such as `did-become-active`. */
    emit: (event) => app.electron.evaluate(({ app }, event) => app.emit(event), event),
    shows: (text) => app.page.getByText(text).first().waitFor(),
  };
}

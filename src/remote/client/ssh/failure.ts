// Explains why a connection failed or ended, and how to fix that.
import { oneLine, shellWord } from '../../../model/text';
import type { Stage } from './login-log';

export interface LinkFailure {
  problem: string;
  /**
   * When to try again, if not soon. `rarely` is for a failure that won't pass by itself, where many tries could get
   * this machine banned. `whenAsked` is for one where each try would raise a dialog.
   */
  retry?: 'rarely' | 'whenAsked';
}

/** How the ssh process ended. */
export interface Ending {
  code: number | null;
  stage: Stage;
  stderr: string;
}

const SSH_FAILED_EXIT = 255;

const sshTo = (host: string): string => `ssh ${shellWord(host)}`;

export const noCopyOn = (host: string): LinkFailure => ({
  problem: `ccperch's files on ${host} are gone. Add it again, or remove it.`,
  retry: 'rarely',
});

export const noNodeOn = (host: string): LinkFailure => ({
  problem: `Node 20 or newer was not found on ${host}. Install it there, on the PATH or with nvm or mise.`,
  retry: 'rarely',
});

const notApproved = (host: string): LinkFailure => ({
  problem: `Your ssh agent did not approve the login to ${host}. To be asked again, open the list or add the host again.`,
  retry: 'whenAsked',
});

const scriptNotRun = (host: string, reason = ''): LinkFailure => ({
  problem:
    `The login to ${host} works, but its shell did not run ccperch's command${reason}. ` +
    'A start-up file such as .bashrc may exec another shell, or wait for input: let it do so only when interactive.',
  retry: 'rarely',
});

/** What ssh prints for each known failure, and our explanation. The first match counts. */
const LOGIN_FAILURES: [RegExp, (host: string) => string][] = [
  [
    /HOST IDENTIFICATION HAS CHANGED|REVOKED HOST KEY/,
    (host) =>
      `The host key of ${host} has changed. Find out why, then do what this command says: ${sshTo(host)}`,
  ],
  [
    /Host key verification failed/,
    (host) => `The host key of ${host} is not known yet. Check and accept it by running: ${sshTo(host)}`,
  ],
  [
    /Permission denied \(|Too many authentication failures/,
    (host) =>
      `${host} wants a password, or a key that is not at hand, and ccperch never prompts. ` +
      `Load your key with ssh-add, or put one there with: ssh-copy-id ${shellWord(host)}`,
  ],
  [
    /command-line.*Bad configuration option/,
    (host) => `The ssh on this machine is too old to reach ${host}. Install OpenSSH 8.7 or newer.`,
  ],
  [
    /Bad configuration option/,
    (host) => `This ssh does not understand your ssh config. Add ${host} again from a shell where ssh works.`,
  ],
];

/** macOS 15 and later give this error to an app that may not use the local network. */
const LOCAL_NETWORK =
  'If it is on your local network, allow ccperch, or the terminal that runs it, in System Settings › Privacy & Security › Local Network.';

/** The last line, unless Node has crashed: it then ends with its version, and names the error further up. */
function lineWithCause(stderr: string): string {
  const lines = stderr.trim().split('\n');
  const last = lines.at(-1) ?? '';
  const crash = last.startsWith('Node.js v') ? lines.findLast((line) => /^\w*Error\b/.test(line)) : undefined;
  return crash ?? last;
}

export function explainEnding(
  host: string,
  { code, stage, stderr }: Ending,
  platform = process.platform,
): LinkFailure {
  const lastWords = oneLine(lineWithCause(stderr)).replace(/^ssh: |\.$/g, '');
  const reason = lastWords && ` (${lastWords})`;
  const hasScriptStarted = stage === 'scriptStarted' || stage === 'scriptEnded';
  if (stage === 'scriptEnded' || (code !== SSH_FAILED_EXIT && code !== null))
    return hasScriptStarted
      ? { problem: `ccperch stopped on ${host}${reason}.` }
      : scriptNotRun(host, reason);
  if (hasScriptStarted || stage === 'loggedIn') return { problem: `The connection to ${host} was lost.` };

  if (/signing failed for/.test(stderr)) return notApproved(host);
  const explain = LOGIN_FAILURES.find(([pattern]) => pattern.test(stderr))?.[1];
  if (explain) return { problem: explain(host), retry: 'rarely' };
  if (platform === 'darwin' && stderr.includes('No route to host'))
    return { problem: `${host} can't be reached (No route to host). ${LOCAL_NETWORK}` };
  return { problem: `${host} can't be reached${reason}. Check that this works: ${sshTo(host)}` };
}

/** Explains a connection on which nothing has arrived for too long. */
export function explainSilence(host: string, stage: Stage): LinkFailure {
  if (stage === 'signing') return notApproved(host);
  if (stage === 'loggedIn') return scriptNotRun(host);
  return { problem: `${host} does not answer. Check that this gives you a shell: ${sshTo(host)}` };
}

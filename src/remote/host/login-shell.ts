// On the host: a command that ssh runs skips the user's interactive start-up files, which may move an agent's folder.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

const LOGIN_TIMEOUT_MS = 10_000;
/** A program that the login starts can keep the output open, so its end is not waited for any longer than this. */
const LAST_OUTPUT_MS = 200;
const MARK = '@ccperch-variable ';

/** The values that the user's login shell gives these variables. Those that it doesn't set are left out. */
export async function readLoginVariables(names: readonly string[]): Promise<Record<string, string>> {
  // Every shell reads this alike, fish included. The mark sets our lines apart from whatever the login prints.
  const script = `echo; env | grep -E '^(${names.join('|')})=' | sed 's/^/${MARK}/'`;
  const shell = spawn(process.env.SHELL || '/bin/sh', ['-lic', script], {
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: LOGIN_TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  let output = '';
  shell.stdout.setEncoding('utf8').on('data', (text: string) => (output += text));
  const hasEnded = once(shell.stdout, 'close');
  await once(shell, 'exit').catch(() => undefined);
  await Promise.race([hasEnded, sleep(LAST_OUTPUT_MS)]);
  shell.stdout.destroy();
  const assignments = output.matchAll(new RegExp(`^${MARK}(\\w+)=(/.*)$`, 'gm'));
  return Object.fromEntries([...assignments].map(([, name = '', value = '']) => [name, value]));
}

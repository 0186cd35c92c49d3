// Runs one of our hook entries as its agent would, to prove that events get through.
import { spawnSync } from 'node:child_process';
import { oneLine } from '../model/text';
import { readText } from '../system/files';
import { ourFolder } from '../system/paths';
import { hooksFile } from './accounts';
import { readOurEntries } from './entries';
import type { Installable } from './installable';

const TRIAL_TIMEOUT_MS = 10_000;
/** The shell's exit code for a file that exists but can't be run. */
const NOT_EXECUTABLE = 126;

interface Trial {
  event: { hook_event_name: string; [field: string]: unknown };
  /** Deletes what the hook wrote for the event, and returns whether there was anything. */
  collect: () => boolean;
}

/**
 * Sends the event through the command that is registered in the account (the agent's config folder). Returns why it was
 * lost, if it was.
 */
export function sendTrialEvent(
  agent: Installable,
  account: string,
  { event, collect }: Trial,
): string | undefined {
  const entries = readOurEntries(readText(hooksFile(agent, account)) ?? null);
  const command = String(entries.find((entry) => entry.event === event.hook_event_name)?.hook.command);
  // The hook has to work with the smallest environment that an agent might give it.
  const env = { HOME: process.env.HOME, PATH: '/usr/bin:/bin' };
  const run = (script: string): { status: number | null; stderr: string } =>
    spawnSync('/bin/sh', ['-c', script], {
      input: JSON.stringify(event),
      env,
      timeout: TRIAL_TIMEOUT_MS,
      encoding: 'utf8',
    });
  run(command);
  if (collect()) return undefined;

  // The entry hides every failure from the agent, so run it once more without the redirection, to see the error.
  const { status, stderr } = run(command.replace(/ >\/dev\/null.*/, ''));
  if (collect()) return undefined;
  const cause =
    status === NOT_EXECUTABLE
      ? `No program may run from ${ourFolder()}, as on a disk that is mounted noexec. Set CCPERCH_HOME to a folder where programs may run`
      : oneLine(stderr ?? '') || `Check that ${ourFolder()} can be written to`;
  return `A trial event through ${agent.name}'s hook was lost. ${cause}`;
}

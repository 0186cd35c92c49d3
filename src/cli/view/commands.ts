// `status` and `watch`. The views are loaded late: what measures their text takes 50 ms to start.
import type { Command } from 'commander';
import type { Snapshot } from '../../model/snapshot';
import { notAnsweredYet } from '../../model/wording';
import { withMonitor } from '../../monitor/start';
import { remark, sayJson } from '../output';
import { noticeOnHooks } from './hooks-notice';
import { streamTo } from './stream';

const { stdout } = process;

/** `status` doesn't wait for a slow host, and says so. */
function withSilenceExplained(snapshot: Snapshot): Snapshot {
  const remotes = snapshot.remotes.map((remote) =>
    remote.connected ? remote : { ...remote, problem: remote.problem ?? notAnsweredYet(remote.name) },
  );
  return { ...snapshot, remotes };
}

async function status({ json }: { json?: true }): Promise<void> {
  const snapshot = await withMonitor((monitor) => withSilenceExplained(monitor.snapshot));
  if (json) return sayJson(snapshot);
  const { sayTable, showCommands } = await import('./table');
  sayTable(snapshot, showCommands);
  if (snapshot.sessions.length === 0) remarkOnHooks();
}

export async function watch({ json }: { json?: true }): Promise<void> {
  if (json) return streamTo(sayJson);
  if (stdout.isTTY && process.env.TERM !== 'dumb') return (await import('./live/live-view')).watchLive();
  const { sayTable } = await import('./table');
  remarkOnHooks();
  streamTo((message) => message.type === 'snapshot' && sayTable(message));
}

function remarkOnHooks(): void {
  const notice = noticeOnHooks();
  if (notice) remark(notice);
}

export function addViewCommands(program: Command): void {
  program
    .command('status')
    .description('Print the sessions once')
    .option('--json', 'Print them as one JSON object')
    .action(status);
  program
    .command('watch')
    .description('Follow the sessions live')
    .option('--json', 'Print a line of JSON for each change and each alert')
    .action(watch);
}

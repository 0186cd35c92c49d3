// `status` and `watch`. The views are loaded late: what measures their text takes 50 ms to start.
import type { Command } from 'commander';
import type { Source } from '../../agents/source';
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

/** The demo gives `sources` in place of the real ones. */
export async function watch({ json }: { json?: true }, sources?: Source[]): Promise<void> {
  if (json) return streamTo(sayJson, sources);
  if (stdout.isTTY && process.env.TERM !== 'dumb')
    return (await import('./live/live-view')).watchLive(sources);
  const { sayTable } = await import('./table');
  remarkOnHooks();
  streamTo((message) => message.type === 'snapshot' && sayTable(message), sources);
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
    .action((flags: { json?: true }) => watch(flags));
}

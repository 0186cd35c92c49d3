// `status` and `watch`.
import type { Session } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';
import { withMonitor } from '../../monitor/start';
import type { Command, Flags } from '../command';
import { remark, say, sayJson } from '../output';
import { noticeOnHooks } from './hooks-notice';
import { watchLive } from './live/live-view';
import { streamTo } from './stream';
import { showCommands, tableOf } from './table';

const { stdout } = process;

async function status({ json }: Flags): Promise<void> {
  const snapshot = await withMonitor((monitor) => monitor.snapshot);
  if (json) return sayJson(snapshot);
  sayTable(snapshot, showCommands);
  if (snapshot.sessions.length === 0) remarkOnHooks();
}

export function watch({ json }: Flags): void {
  if (json) return streamTo(sayJson);
  if (stdout.isTTY && process.env.TERM !== 'dumb') return watchLive();
  remarkOnHooks();
  streamTo((message) => message.type === 'snapshot' && sayTable(message));
}

function sayTable(snapshot: Snapshot, linesUnder?: (session: Session) => string[]): void {
  say(tableOf(snapshot, Date.now(), stdout.columns || Infinity, linesUnder).join('\n'));
}

function remarkOnHooks(): void {
  const notice = noticeOnHooks();
  if (notice) remark(notice);
}

const options = { json: { type: 'boolean' } } as const;

export const VIEW_COMMANDS: Command[] = [
  { name: 'status', usage: [['status [--json]', 'Print the sessions once']], options, run: status },
  { name: 'watch', usage: [['watch [--json]', 'Follow them live']], options, run: watch },
];

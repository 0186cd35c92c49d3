// `status` and `watch`.
import fs from 'node:fs';
import type { Snapshot } from '../../model/snapshot';
import { startMonitor, withMonitor } from '../../monitor/start';
import { healthOfAll } from '../../settings/installation/health';
import type { Command, Flags } from '../command';
import { remark, say, sayJson } from '../output';
import { tableOf } from './table';

const { stdout } = process;

const PIPE_CHECK_MS = 1000;

async function status({ json }: Flags): Promise<void> {
  const snapshot = await withMonitor((monitor) => monitor.snapshot);
  if (json) return sayJson(snapshot);
  sayTable(snapshot);
  if (snapshot.sessions.length === 0) remarkOnHooks();
}

export function watch({ json }: Flags): void {
  if (!json) remarkOnHooks();
  if (!json && stdout.isTTY) return watchInPlace();

  const print = json ? sayJson : sayTable;
  const isPipe = fs.fstatSync(stdout.fd).isFIFO();
  let pipeCheck: NodeJS.Timeout | undefined;
  const { monitor } = startMonitor({
    onMessage(message) {
      if (message.type === 'snapshot') print(message);
      else if (json) sayJson(message);
      // Only a write reveals that a reader such as `head` has left, and the next change may be hours away.
      clearTimeout(pipeCheck);
      if (isPipe) pipeCheck = setTimeout(() => print(monitor.snapshot), PIPE_CHECK_MS);
    },
  });
}

function sayTable(snapshot: Snapshot): void {
  say(tableOf(snapshot, Date.now(), stdout.columns || Infinity).join('\n'));
}

function watchInPlace(): void {
  let drawn: string[] = [];
  const draw = (snapshot: Snapshot): void => {
    const lines = tableOf(snapshot, Date.now(), stdout.columns || Infinity).slice(
      0,
      (stdout.rows || Infinity) - 1,
    );
    if (lines.join() === drawn.join()) return;
    stdout.moveCursor(0, -drawn.length);
    stdout.cursorTo(0);
    stdout.clearScreenDown();
    say(lines.join('\n'));
    drawn = lines;
  };
  const { monitor } = startMonitor({ onMessage: (message) => message.type === 'snapshot' && draw(message) });
  setInterval(() => draw(monitor.snapshot), 1000);
}

function remarkOnHooks(): void {
  const health = healthOfAll();
  if (health.state === 'missing') remark('The hooks are not installed. To add them, run: ccperch install');
  else if (health.state !== 'ok') remark(`The hooks need attention: ${health.problem}. Run: ccperch doctor`);
}

const options = { json: { type: 'boolean' } } as const;

export const VIEW_COMMANDS: Command[] = [
  { name: 'status', usage: [['status [--json]', 'Print the sessions once']], options, run: status },
  { name: 'watch', usage: [['watch [--json]', 'Follow them live']], options, run: watch },
];

// Claude Code runs this at each event. Output would enter the model's context and a non-zero exit could
// block a prompt, so whatever happens it prints nothing and exits 0.
import { logFailure } from '../protocol/failure-log';
import { ourPath } from '../protocol/paths';
import { recordFacts } from '../protocol/state-file';
import { parseEvent } from './event';
import { newsOf } from './news';
import { readStdin } from './stdin';
import { sweep } from './sweep';

// Payloads carry no time. Hooks finish out of order, but they start in order.
// This is performance.timeOrigin to the millisecond, without the cost of loading that module.
const STARTED_AT = Date.now() - process.uptime() * 1000;

async function handleEvent(): Promise<void> {
  const event = parseEvent(await readStdin());
  const news = newsOf(event, STARTED_AT, process.env);
  if (news.length === 0) return;
  await recordFacts(event.session_id, news);

  sweep(ourPath('sessions'));
  if (event.hook_event_name === 'SessionEnd') sweep(ourPath('tombstones'));
}

function giveUp(error: unknown): never {
  logFailure('hook', error);
  process.exit(0);
}

process.on('uncaughtException', giveUp);
// Node ignores a file size limit's signal, but the lock's clean-up would die of it.
process.on('SIGXFSZ', () => undefined);
handleEvent().then(() => process.exit(0), giveUp);

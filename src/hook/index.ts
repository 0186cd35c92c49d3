// Claude Code runs this at each event. Output would enter the model's context and a non-zero exit could
// block a prompt, so whatever happens it exits 0, and it prints nothing but the user's own answer to a dialog.
import { latest, type Fact, type FactOf } from '../agents/claude/store/facts';
import { recordFacts } from '../agents/claude/store/state-file';
import { logFailure } from '../system/failure-log';
import { markOurFolder } from '../system/our-folder';
import { backgroundFacts } from './launch-facts';
import { deleteClosedRequests } from './closed-requests';
import { parseEvent, type HookEvent } from './event';
import { newsOf } from './session-facts';
import { readStdin } from './stdin';
import { sweep } from './sweep';

// Payloads carry no time. Hooks finish out of order, but they start in order.
// This is performance.timeOrigin to the millisecond, without the cost of loading that module.
const STARTED_AT = Date.now() - process.uptime() * 1000;

/** The launcher passes this for the one entry whose output Claude Code waits for. */
const MAY_ANSWER = process.argv[2] === 'answer';

async function handleEvent(): Promise<void> {
  const event = parseEvent(await readStdin(), process.env);
  const news = event ? newsOf(event, STARTED_AT, process.env) : [];
  if (!event || news.length === 0) return;
  // Deleting comes before any write, so that it works on a full disk.
  deleteClosedRequests(event.session_id, news);
  markOurFolder();

  const [request, origin] = [latest(news, 'request'), latest(news, 'origin')];
  if (request && origin) return handleRequest(event, news, request, origin);
  await record(event, news);
  // Code that few events need is loaded late, so that the other events don't pay for setting it up.
  if (latest(news, 'start') ?? latest(news, 'end')) (await import('./sweep')).sweep();
}

const record = (event: HookEvent, news: Fact[]): Promise<void> =>
  recordFacts(event.session_id, news, (known) => backgroundFacts(event, news, known));

async function handleRequest(
  event: HookEvent,
  news: Fact[],
  request: FactOf<'request'>,
  origin: FactOf<'origin'>,
): Promise<void> {
  const { keepRequest, storedRequestOf } = await import('./requests');
  const stored = await storedRequestOf(event);
  const kept = { ...request, ...keepRequest(request, stored, origin, MAY_ANSWER) };
  await record(
    event,
    news.map((fact) => (fact === request ? kept : fact)),
  );
  if (!kept.waiterPid) return;

  const { waitForDecision } = await import('./waiting');
  const output = await waitForDecision(kept, stored, origin);
  if (output) await new Promise((resolve) => process.stdout.write(`${JSON.stringify(output)}\n`, resolve));
}

function giveUp(error: unknown): never {
  logFailure('hook', error);
  process.exit(0);
}

process.on('uncaughtException', giveUp);
// Node ignores a file size limit's signal, but the lock's clean-up would die of it.
process.on('SIGXFSZ', () => undefined);
handleEvent().then(() => process.exit(0), giveUp);

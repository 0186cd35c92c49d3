// Claude Code runs this program at each event. Any output would enter the model's context, and a non-zero exit could
// block a prompt. So the hook always exits 0, and prints nothing but the user's own answer to a dialog.
import { latest, type Fact, type FactOf } from '../agents/claude/store/facts';
import { recordFacts } from '../agents/claude/store/state-file';
import { logFailure } from '../system/failure-log';
import { markOurFolder } from '../system/our-folder';
import { launchFacts } from './launch-facts';
import { deleteClosedRequests } from './closed-requests';
import { parseEvent, readStdin, type HookEvent } from './event';
import { factsToRecord } from './session-facts';

// Events carry no time. Hooks finish out of order but start in order, so each fact (an entry that the hook adds to the
// session's state file) is stamped with this process's start. This equals performance.timeOrigin to the millisecond,
// without the cost of loading that module.
const STARTED_AT = Date.now() - process.uptime() * 1000;

/** The shell script that starts the hook passes `answer` only when Claude Code will wait for the hook's output. */
const MAY_ANSWER = process.argv[2] === 'answer';

async function handleEvent(): Promise<void> {
  const event = parseEvent(await readStdin(), process.env);
  const newFacts = event ? factsToRecord(event, STARTED_AT, process.env) : [];
  if (!event || newFacts.length === 0) return;
  // Deleting comes before any write, so that it works on a full disk.
  deleteClosedRequests(event.session_id, newFacts);
  markOurFolder();

  const [request, origin] = [latest(newFacts, 'request'), latest(newFacts, 'origin')];
  if (request && origin) return handleRequest(event, newFacts, request, origin);
  await record(event, newFacts);
  // Code that few events need is loaded late, so that the other events don't pay for setting it up.
  if (latest(newFacts, 'start') ?? latest(newFacts, 'end')) (await import('./sweep')).sweep();
}

const record = (event: HookEvent, newFacts: Fact[]): Promise<void> =>
  recordFacts(event.session_id, newFacts, (known) => launchFacts(event, newFacts, known));

async function handleRequest(
  event: HookEvent,
  newFacts: Fact[],
  request: FactOf<'request'>,
  origin: FactOf<'origin'>,
): Promise<void> {
  const { keepRequest, storedRequestOf } = await import('./requests');
  const stored = await storedRequestOf(event);
  const kept = { ...request, ...keepRequest(request, stored, origin, MAY_ANSWER) };
  await record(
    event,
    newFacts.map((fact) => (fact === request ? kept : fact)),
  );
  // `waiterPid` is set only if this process is to wait for the user's answer.
  if (!kept.waiterPid) return;

  const { waitForDecision } = await import('./waiting');
  const output = await waitForDecision(kept, stored, origin);
  // If Claude Code was killed at the dialog, this process may be the only one left to delete the request's text.
  if (!output) return deleteClosedRequests(event.session_id, []);
  await new Promise((resolve) => process.stdout.write(`${JSON.stringify(output)}\n`, resolve));
}

function giveUp(error: unknown): never {
  logFailure('hook', error);
  process.exit(0);
}

process.on('uncaughtException', giveUp);
// Node ignores the signal for an exceeded file size limit, but the lock library's exit handler would die of it. This
// listener keeps the hook alive.
process.on('SIGXFSZ', () => undefined);
handleEvent().then(() => process.exit(0), giveUp);

// On the host: talks to one laptop on stdin and stdout, until stdin ends.
import { setTimeout as sleep } from 'node:timers/promises';
import { logFailure } from '../../system/failure-log';
import { ourPath } from '../../system/paths';
import type { Source } from '../../agents/source';
import { FolderEvents } from '../../system/folder-events';
import { parseOrSkip } from '../../system/lenient';
import { machineId } from '../../system/machine-id';
import { ownBuild } from '../wire/build';
import { encodeMessage, LineReader } from '../wire/lines';
import { BEAT_MS, SCRIPT_STATES, ToHost, WIRE_VERSION, type Hello } from '../wire/messages';
import { replyTo } from './calls';
import { installProblem } from './hooks';
import { readRecord, type Entry } from './record';
import { Reporter, type ReportContext } from './reporter';
import { SourceGroup } from '../../agents/source-group';

/**
 * When the laptop goes to sleep or loses its network, stdin stays open. So we exit once this many beats (our regular
 * signs of life) have had no answer.
 */
const MOST_UNANSWERED_BEATS = 4;
/** The first report waits for the sources' first scan. If that is slow, the report goes anyway, marked as partial. */
const FIRST_SCAN_MS = { beforeReport: 1000, atMost: 10_000 };

const send = (message: object | number): void => void process.stdout.write(encodeMessage(message));
const logError = (error: unknown): void => logFailure('app', error);

/** `sources` must be this machine's alone, so that two machines that add each other make no loop. */
export async function serve(sources: readonly Source[], laptopId = ''): Promise<void> {
  const readEntry = (): Entry | undefined => readRecord()?.entries.find(({ id }) => id === laptopId);
  const entry = readEntry();
  const identity = entry && `${readRecord()?.id} ${await machineId()}`;
  send({ type: 'hello', wire: WIRE_VERSION, build: ownBuild(), now: Date.now(), identity } satisfies Hello);
  if (entry) await talk(new SourceGroup(sources), entry, readEntry);
}

async function talk(sources: SourceGroup, entry: Entry, readEntry: () => Entry | undefined): Promise<void> {
  const { stdin, stdout } = process;
  let problem = installProblem(entry);
  let unansweredBeats = 0;
  let isPartial = true;
  const context = (): ReportContext => ({ choices: entry, installProblem: problem, isPartial });
  const reporter = new Reporter(sources, context, stdout);

  function reread(): void {
    entry = readEntry() ?? leave();
    problem = installProblem(entry);
  }

  function beat(): void {
    reread();
    reporter.report();
    send({ type: 'beat', now: Date.now() });
  }

  async function receive(message: ToHost): Promise<void> {
    unansweredBeats = 0;
    if (message.type === 'refresh') {
      sources.refresh();
      beat();
    } else if (message.type === 'call') {
      const value = await replyTo(message.call, reporter.reported, readEntry() ?? leave()).catch(logError);
      send({ type: 'reply', number: message.number, value });
    }
  }

  process.on('uncaughtException', logError);
  const lines = new LineReader();
  stdin.setEncoding('utf8').on('data', (text: string) => {
    for (const message of lines.push(text).flatMap((json) => parseOrSkip(ToHost, json) ?? []))
      receive(message).catch(logError);
  });
  for (const event of ['end', 'error']) stdin.on(event, () => process.exit());

  let onChange = (): void => undefined;
  sources.start(() => onChange());
  // A source begins its slower checks only when it is first asked for a report.
  sources.report(Date.now());
  const firstScan = Promise.race([sources.settled(), sleep(FIRST_SCAN_MS.atMost)]).then(() => {
    isPartial = false;
    onChange();
  });
  await Promise.race([firstScan, sleep(FIRST_SCAN_MS.beforeReport)]);
  onChange = () => reporter.reportSoon();
  stdout.on('drain', onChange);
  new FolderEvents(ourPath('remoteCopy'), () => {
    reread();
    reporter.reportSoon();
  });
  setInterval(() => (++unansweredBeats > MOST_UNANSWERED_BEATS ? process.exit() : beat()), BEAT_MS);
  reporter.report();
}

/** The laptop's entry has gone, or all our files have. */
function leave(): never {
  send(SCRIPT_STATES.noCopy);
  process.exit();
}

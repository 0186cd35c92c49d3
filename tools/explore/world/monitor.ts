// ccperch as its users have it: the command, and a `watch --json` that keeps running.
import { once } from 'node:events';
import readline from 'node:readline';
import { ccperch, start } from '../../../__tests__/support/processes';
import { eventually } from '../../../__tests__/support/waiting';
import { SCREEN_TIMEOUT_MS } from './terminal';

export class Monitor {
  /** The lines of the running `watch`. */
  messages = [];
  private child;

  /** `note` is told of each line, for the recording. */
  constructor(private readonly note) {}

  async start() {
    const messages = (this.messages = []);
    this.child = start('ccperch', ['watch', '--json'], { stdio: ['ignore', 'pipe', 'inherit'] });
    let previous;
    readline.createInterface(this.child.stdout).on('line', (line) => {
      if (line === previous) return;
      previous = line;
      messages.push(JSON.parse(line));
      this.note('watch', messages.at(-1));
    });
    await eventually(() => messages.length > 0, SCREEN_TIMEOUT_MS);
  }

  async stop() {
    if (!this.isRunning) return;
    this.child.kill();
    await once(this.child, 'exit');
  }

  get isRunning() {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  get snapshot() {
    return this.messages.findLast(({ type }) => type === 'snapshot');
  }

  /** Each session has a project of its own, by which its rows are known. */
  rowsOf = (session) => this.snapshot.sessions.filter(({ project }) => project === session.name);

  /** The alerts for a row's dialogs that have not been withdrawn. */
  openAlerts({ key }) {
    const isWithdrawn = (alert) =>
      this.messages.some(({ type, id }) => type === 'withdraw' && id === alert.id);
    return this.dialogAlerts({ key }).filter((alert) => !isWithdrawn(alert));
  }

  dialogAlerts = ({ key }) =>
    this.messages.filter(
      ({ type, kind, sessionKey }) => type === 'alert' && kind === 'permission' && sessionKey === key,
    );

  async run(...args) {
    const outcome = await ccperch(args);
    this.note('command', { args, ...outcome });
    return outcome;
  }
}

// Takes over the terminal, and gives it back as it was however the process ends or is suspended.
import { constants } from 'node:os';
import readline, { type Key } from 'node:readline';
import escapes from 'ansi-escapes';
import type { Size } from './frame';

const { stdout } = process;

// Some terminals draw a character wider than it is said to be, and a wrapped line would shift all below it.
const [WRAP_OFF, WRAP_ON] = ['\x1b[?7l', '\x1b[?7h'];

/** To `kill`, this pid means the process group. */
const WHOLE_JOB = 0;

interface Handlers {
  onKey: (key: Key) => void;
  /** The screen is blank, or of another size. */
  onRedrawNeeded: () => void;
}

export class FullScreen {
  private drawn: string[] = [];
  private isFullScreen = false;

  constructor(private readonly handlers: Handlers) {
    process.on('exit', () => this.restoreTerminal());
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const) {
      process.on(signal, () => process.exit(128 + constants.signals[signal]));
    }
    this.listenForSuspension();
    stdout.on('resize', () => this.repaint());
    if (process.stdin.isTTY) this.listenForKeys();
    this.take();
  }

  get size(): Size {
    return { columns: stdout.columns || 80, rows: stdout.rows || 24 };
  }

  /** Writes only the lines that have changed. */
  draw(lines: string[]): void {
    let output = '';
    for (let row = 0; row < Math.max(lines.length, this.drawn.length); row++) {
      if (lines[row] !== this.drawn[row])
        output += `${escapes.cursorTo(0, row)}${escapes.eraseLine}${lines[row] ?? ''}`;
    }
    this.drawn = lines;
    if (output) stdout.write(output);
  }

  private listenForKeys(): void {
    readline.emitKeypressEvents(process.stdin);
    // Both mean that the terminal is gone.
    process.stdin.on('error', () => process.exit(1)).on('end', () => process.exit(1));
    process.stdin.on('keypress', (_, key: Key) => {
      // In raw mode these keys send no signal. A suspension is for the whole job, which may include npm.
      if (key.ctrl && key.name === 'c') process.kill(process.pid, 'SIGINT');
      else if (key.ctrl && key.name === 'z') this.suspend(WHOLE_JOB);
      else this.handlers.onKey(key);
    });
  }

  private take(): void {
    if (process.stdin.isTTY) process.stdin.setRawMode(true);
    stdout.write(`${escapes.enterAlternativeScreen}${escapes.cursorHide}${WRAP_OFF}${escapes.eraseScreen}`);
    this.isFullScreen = true;
  }

  private restoreTerminal(): void {
    if (!this.isFullScreen) return;
    this.isFullScreen = false;
    stdout.write(`${WRAP_ON}${escapes.cursorShow}${escapes.exitAlternativeScreen}`);
    if (process.stdin.isTTY) process.stdin.setRawMode(false);
  }

  private listenForSuspension(): void {
    process.on('SIGTSTP', () => this.suspend(process.pid));
  }

  /** The screen goes back first, because the shell prints its prompt as soon as the job has stopped. */
  private suspend(pid: number): void {
    this.restoreTerminal();
    // With no listener left the signal stops the process, and the call returns once that is continued.
    process.removeAllListeners('SIGTSTP');
    process.kill(pid, 'SIGTSTP');
    this.listenForSuspension();
    this.take();
    this.repaint();
  }

  private repaint(): void {
    this.drawn = [];
    stdout.write(escapes.eraseScreen);
    this.handlers.onRedrawNeeded();
  }
}

// Filters every key before the page sees it. Behind the list is often a terminal with an open dialog, where a stray
// digit or Return would answer. So a key that was meant for something that has gone is dropped.
import { hasCommandModifier, isModifier, isTyping, type Press } from './press';

/** How long all keys must be up before the focus may leave. It is longer than the gap between two keys of a word. */
export const KEYS_UP_DELAY_MS = 150;
/** Typing that stops for this long has paused. */
export const TYPING_PAUSE_MS = 1500;

const SCROLL_KEYS = ['ArrowDown', 'ArrowUp', 'PageDown', 'PageUp'];

export class KeyGate {
  /** The last key to go down, until it comes up. No other key can repeat. */
  private held?: { code: string; mayRepeat: boolean };
  /** ⌘ is still down after a key was pressed with it. */
  private isInChord = false;
  private lastKeyAt = -Infinity;
  private typedAt = -Infinity;
  private hasLostTarget = false;
  private waiting?: { leave: () => void; timer?: ReturnType<typeof setTimeout> };

  /** False for a key that must do nothing. */
  admits(press: Press): boolean {
    if (isModifier(press)) return true;
    const now = (this.lastKeyAt = performance.now());
    if (now - this.typedAt > TYPING_PAUSE_MS || press.key === 'Escape') this.hasLostTarget = false;
    const continuesTyping = press.key === 'Enter' && (this.hasLostTarget || press.shiftKey || press.altKey);
    if (isTyping(press) || continuesTyping) this.typedAt = now;
    const isSwallowed = this.hasLostTarget && !SCROLL_KEYS.includes(press.key);

    this.isInChord = hasCommandModifier(press);
    clearTimeout(this.waiting?.timer);
    if (press.repeat) {
      if (this.held?.code !== press.code) this.held = { code: press.code, mayRepeat: false };
      return this.held.mayRepeat && !isSwallowed;
    }
    // A user who is still pressing keys has not finished with the list, so leaving is cancelled.
    this.waiting = undefined;
    this.held = { code: press.code, mayRepeat: !this.isInChord && !['Enter', 'Escape'].includes(press.key) };
    return !isSwallowed;
  }

  release(press: Press): void {
    this.lastKeyAt = performance.now();
    // macOS withholds the release of a key while ⌘ is down, so the release of ⌘ counts for that key too.
    if (press.code === this.held?.code || (this.isInChord && press.key === 'Meta')) this.held = undefined;
    this.isInChord &&= hasCommandModifier(press);
    this.leaveWhenQuiet();
  }

  /**
   * Call this when the text on screen was replaced, or a typed key had nowhere to go. Typing in progress is then
   * dropped until it pauses or Esc is pressed, so that the rest of a sentence can't be sent without its start.
   */
  loseTarget(): void {
    this.hasLostTarget = performance.now() - this.typedAt <= TYPING_PAUSE_MS;
    if (this.held) this.held.mayRepeat = false;
  }

  /** Runs `leave`, which moves the keyboard to another window, once all keys have stayed up. Another key cancels it. */
  afterKeys(leave: () => void): void {
    clearTimeout(this.waiting?.timer);
    this.waiting = { leave };
    if (this.held) this.held.mayRepeat = false;
    this.leaveWhenQuiet();
  }

  /** Call this when the window gains or loses focus, because key releases are missed while it has none. */
  reset(): void {
    clearTimeout(this.waiting?.timer);
    this.waiting = this.held = undefined;
    this.isInChord = this.hasLostTarget = false;
    this.typedAt = -Infinity;
  }

  private leaveWhenQuiet(): void {
    const { waiting } = this;
    if (!waiting || this.held || this.isInChord) return;
    clearTimeout(waiting.timer);
    waiting.timer = setTimeout(
      () => {
        this.waiting = undefined;
        waiting.leave();
      },
      Math.max(0, this.lastKeyAt + KEYS_UP_DELAY_MS - performance.now()),
    );
  }
}

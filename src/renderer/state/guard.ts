/** A click or key in a text's first half second was meant for the previous text, so it is ignored. */
export const INPUT_DELAY_MS = 500;

/** Blocks an answer until the text has been on screen for half a second and has been scrolled to its end. */
export class Guard {
  /** Goes up with each new text, so that a late report about an earlier text is ignored. */
  version = 0;
  hasSettled = false;
  private hasSeenEnd = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly onChange: () => void) {}

  get hasBeenRead(): boolean {
    return this.hasSettled && this.hasSeenEnd;
  }

  /** Call this whenever the text changes. */
  restart(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.version++;
    this.hasSettled = this.hasSeenEnd = false;
  }

  /** The half second runs from the first drawing, which for a large diff can itself take that long. */
  noteDrawn(version: number, showsEnd: boolean): void {
    if (version !== this.version) return;
    this.hasSeenEnd ||= showsEnd;
    this.timer ??= setTimeout(() => {
      this.hasSettled = true;
      this.onChange();
    }, INPUT_DELAY_MS);
    this.onChange();
  }
}

/** ccperch disagrees with the world. Any other error means that the explorer has lost its way. */
export class Fault extends Error {
  readonly who;
  /** The same for faults that differ only in their session, marks and details. */
  readonly kind;

  /** `check` is the name of a row in checks.ts, and `session` may be left out. */
  constructor(
    readonly check,
    session,
    message,
  ) {
    super(message.trim());
    this.who = session?.name;
    this.kind = `${check} ${message.split(':')[0].replace(/\d+|\/\S+|\(.*\)|\w+'s/g, '')}`;
  }
}

import type { ParseArgsConfig } from 'node:util';

export type Flags = Record<string, string | boolean | undefined>;

export interface Command {
  /** Empty for the bare `ccperch`. */
  name: string;
  /** Lines of the help, each a way to call it and what that does. A private command has none. */
  usage: [string, string][];
  options?: ParseArgsConfig['options'];
  /** The most words that may follow the name. */
  mostArguments?: number;
  /**
   * For a command that sends the user's words: whether all that follows these arguments is text, even where it
   * starts with a dash. The value of its `--message` is text too.
   */
  isTextNext?: (args: string[]) => boolean;
  run(flags: Flags, args: string[]): void | Promise<void>;
}

/** A wrong command line, which exits with 2. */
export class UsageError extends Error {}

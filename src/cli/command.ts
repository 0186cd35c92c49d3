// What the files that define commands have in common.
import type { Command } from 'commander';

/** A wrong command line, which exits with 2. */
export class UsageError extends Error {}

/** Adds `--NAME` and `--no-NAME`. The option is undefined when neither is given, and giving both is an error. */
export function addSwitch(command: Command, name: string, whenOn: string, whenOff = 'Switch that off'): void {
  const given = new Set<string>();
  command.option(`--${name}`, whenOn).option(`--no-${name}`, whenOff);
  for (const form of [name, `no-${name}`]) {
    command.on(`option:${form}`, () => {
      if (given.add(form).size > 1) throw new UsageError(`Give --${name} or --no-${name}, not both`);
    });
  }
}

import { procFile } from './proc';
import type { Process } from './processes';

/**
 * What a process was started with: on Linux the separate arguments, and on a Mac one line, since its `ps` joins them
 * with spaces. Undefined when they can't be read, or when a Node program has overwritten them with its title.
 */
export function argumentsOf({ pid, name, ticks, commandLine }: Process): string[] | string | undefined {
  if (!ticks) {
    const isOverwritten = name === 'node' && !commandLine.includes(' ');
    return isOverwritten || /^(\(.*\))?$/.test(commandLine) ? undefined : commandLine;
  }
  const [program, ...args] = procFile(`${pid}/cmdline`).split('\0').slice(0, -1);
  const isOverwritten = args.length > 0 && args.every((argument) => argument === '');
  return !program || isOverwritten ? undefined : args;
}

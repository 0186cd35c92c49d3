#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { errorCode, errorMessage } from '../system/files';
import { demo } from './demo';
import { doctor } from './doctor';
import { goToSession } from './focus';
import { installHooks, uninstallHooks } from './hooks';
import { launch } from './launch';
import { complain, say } from './output';
import { status, watch } from './sessions';
import { version } from '../../package.json';

const HELP = `Usage: ccperch [command]

Shows in the menu bar which Claude Code session needs you.

  ccperch [--demo]           Start the app, or try it on sample sessions
  ccperch status [--json]    Print the sessions once
  ccperch watch [--json]     Follow them live
  ccperch focus [ID]         Go to that session, or to the one that has waited longest
  ccperch install            Add the hooks to Claude Code's settings
  ccperch uninstall          Remove them from everywhere they were added
  ccperch doctor             Check the whole chain, and say how to mend each fault

For install and uninstall:
  --dry-run                  Show the change and write nothing
  --config-dir DIR           Use this Claude Code folder, not CLAUDE_CONFIG_DIR or ~/.claude
  --purge                    With uninstall: also delete ccperch's own folder

  -h, --help                 Print this
  -v, --version              Print the version`;

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
  demo: { type: 'boolean' },
  json: { type: 'boolean' },
  'dry-run': { type: 'boolean' },
  'config-dir': { type: 'string' },
  purge: { type: 'boolean' },
} as const;

type Options = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];

interface Command {
  options: (keyof Options)[];
  takesId?: true;
  run: (options: Options, id?: string) => void | Promise<void>;
}

const COMMANDS = new Map<string | undefined, Command>([
  [undefined, { options: ['demo'], run: (options) => (options.demo ? demo() : launch()) }],
  ['status', { options: ['json'], run: status }],
  ['watch', { options: ['json'], run: watch }],
  ['focus', { options: [], takesId: true, run: (_, id) => goToSession(id) }],
  ['install', { options: ['dry-run', 'config-dir'], run: installHooks }],
  ['uninstall', { options: ['dry-run', 'config-dir', 'purge'], run: uninstallHooks }],
  ['doctor', { options: [], run: doctor }],
]);

/** Throws when the command line is wrong. */
function parseCommandLine(): () => void | Promise<void> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.help) return () => say(HELP);
  if (values.version) return () => say(version);

  const [name, ...ids] = positionals;
  const command = COMMANDS.get(name);
  if (!command) throw new Error(`Unknown command '${name}'`);
  const misplaced = Object.keys(values).find((option) => !command.options.includes(option as keyof Options));
  if (misplaced) throw new Error(`'${name ?? 'ccperch'}' has no option --${misplaced}`);
  if (ids.length > (command.takesId ? 1 : 0)) throw new Error(`Unexpected argument '${ids.at(-1)}'`);
  if (values['config-dir'] === '') throw new Error('--config-dir is empty');
  if (values.purge && values['config-dir'])
    throw new Error('--purge is for every folder, so it takes no --config-dir');
  return () => command.run(values, ids[0]);
}

async function main(): Promise<void> {
  let run;
  try {
    run = parseCommandLine();
  } catch (error) {
    return complain(`${errorMessage(error).replace(/\. To specify.*/s, '')}. See ccperch --help.`, 2);
  }
  await run();
}

process.stdout.on('error', (error) => {
  // A reader such as `head` may leave once it has seen enough.
  if (errorCode(error) !== 'EPIPE') complain(errorMessage(error));
  process.exit();
});

main().catch((error: unknown) => complain(errorMessage(error)));

// Which of the options that Claude Code was started with restrict it. `claude --resume` forgets them.
import path from 'node:path';
import * as v from 'valibot';
import { CLAUDE } from '../program';
import { asArguments, optionsIn, optionsInJoined, type Option, type OptionTable } from '../../options';
import { readJson } from '../../../system/files';
import { parseOrSkip } from '../../../system/lenient';

const OPTIONS: OptionTable = { ...CLAUDE.restrictingOptions, '--agents': 'nothing' };

/** Claude Code itself returns to a session's last mode, but older releases don't. */
export const RESTRICTING_MODES = ['plan', 'dontAsk'];

const MOST_CHARACTERS = 4000;
const TOOLS = /^(default|([A-Z]|mcp__)[\w*-]*(\([^()\\]*\))?,?)+$/;

/**
 * The arguments that restrict a session, out of all that its process has. Undefined when some restriction can't be
 * made out, or can't be repeated without loosening the session or storing other text.
 */
export function restrictionsIn(args: string[] | string, cwd: string): string[] | undefined {
  const options = typeof args === 'string' ? optionsOnMac(args) : optionsIn(args, OPTIONS);
  if (!options) return undefined;
  const has = (wanted: string): boolean => options.some(({ name }) => name === wanted);
  // With both options, the agent's tools are defined on the command line along with its prompt. We don't store that
  // text, so the restrictions count as unknown.
  if (has('--agent') && has('--agents')) return undefined;

  const kept: Option[] = [];
  for (const { name, values } of options) {
    const [value = ''] = values;
    const effect = effectOf(name, value, cwd);
    if (effect === 'unclear' || value.startsWith('-')) return undefined;
    // An empty value, as in `--tools ""`, leaves no trace in a Mac's `ps`, so it is put back.
    const isValueLost = OPTIONS[name] !== 'nothing' && values.length === 0;
    if (effect === 'restricts') kept.push({ name, values: isValueLost ? [''] : values });
  }
  const restrictions = asArguments(kept);
  return restrictions.join().length <= MOST_CHARACTERS ? restrictions : undefined;
}

/**
 * In a Mac's joined command line, words of a prompt can look like an option or its value, so only clear cases are
 * accepted.
 */
function optionsOnMac(commandLine: string): Option[] | undefined {
  const options = optionsInJoined(commandLine, OPTIONS);
  const isPlain = ({ name, values }: Option): boolean => {
    const isRepeated = options?.some((other) => other.name === name && other.values !== values);
    if (isRepeated && !name.startsWith('--disallowed')) return false;
    return OPTIONS[name] !== 'list' || values.every((value) => TOOLS.test(value));
  };
  return options?.every(isPlain) ? options : undefined;
}

type Effect = 'restricts' | 'none' | 'unclear';

function effectOf(name: string, value: string, cwd: string): Effect {
  switch (name) {
    case '--agents':
      return 'none';
    case '--permission-mode':
      return RESTRICTING_MODES.includes(value) ? 'restricts' : 'none';
    case '--setting-sources':
      return /^(user|project|local|,| )*$/.test(value) ? 'restricts' : 'unclear';
    case '--settings':
      return effectOfSettings(path.resolve(cwd, value));
    default:
      return 'restricts';
  }
}

const Settings = v.looseObject({ permissions: v.optional(v.record(v.string(), v.unknown()), {}) });

function loosens([key, value]: [string, unknown]): boolean {
  if (key === 'defaultMode') return ['acceptEdits', 'auto', 'bypassPermissions'].includes(String(value));
  return ['allow', 'additionalDirectories'].includes(key) && Array.isArray(value) && value.length > 0;
}

/** `--settings` takes a file or JSON text. JSON text can hold secrets and is never stored, so it counts as unclear. */
function effectOfSettings(file: string): Effect {
  const settings = parseOrSkip(Settings, readJson(file));
  if (!settings) return 'unclear';
  const permissions = Object.entries(settings.permissions);
  if (!permissions.some(loosens)) return 'restricts';
  return permissions.every(loosens) && Object.keys(settings).length === 1 ? 'none' : 'unclear';
}

/** `mode` is the last one that the session was seen in, which replaces the one that it was started in. */
export function withMode(restrictions: string[] | undefined, mode?: string): string[] | undefined {
  if (!restrictions || !mode) return restrictions;
  const others = optionsIn(restrictions, OPTIONS).filter(({ name }) => name !== '--permission-mode');
  return [...asArguments(others), ...(RESTRICTING_MODES.includes(mode) ? ['--permission-mode', mode] : [])];
}

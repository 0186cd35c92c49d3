// Finds the user's permission rules that made Claude Code ask. Its dialog names the rule, but doesn't tell ccperch, so
// we look for matching rules in the settings files.
import path from 'node:path';
import * as v from 'valibot';
import { parseJson, readTextAsync } from '../../../system/files';
import { parseOrSkip } from '../../../system/lenient';
import type { Asked } from './tool-input';

const Settings = v.object({ permissions: v.object({ ask: v.array(v.unknown()) }) });

/** Claude Code makes no suggestions when an ask rule applies, so a request with suggestions has no such rule. */
export async function askRulesFor(asked: Asked, configDir: string, project: string): Promise<string[]> {
  if (asked.suggestions) return [];
  const inProject = ['settings.json', 'settings.local.json'].map((name) =>
    path.join(project, '.claude', name),
  );
  const texts = await Promise.all([path.join(configDir, 'settings.json'), ...inProject].map(readTextAsync));
  const rules = texts
    .flatMap((text) => parseOrSkip(Settings, parseJson(text))?.permissions.ask ?? [])
    .filter((rule) => typeof rule === 'string');
  return [...new Set(rules)].filter((rule) => seemsToFit(rule, asked));
}

/** Looser than Claude Code's own matching: it is enough that the pattern's plain parts are all in the input. */
function seemsToFit(rule: string, { tool, input }: Asked): boolean {
  const [, name, pattern = ''] = /^([^(]+)(?:\(([^]*)\))?$/.exec(rule) ?? [];
  const isForTool =
    name === tool || tool.startsWith(`${name}__`) || (name === 'Edit' && /Write|Edit/.test(tool));
  const values = Object.values(input ?? {}).join('\n');
  const plainParts = pattern.replace(/^(domain:|[.~/]*\/)/, '').split(/:?\*+/);
  return isForTool && plainParts.every((part) => values.includes(part.trim()));
}

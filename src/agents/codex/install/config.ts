// Codex's config.toml, which we only ever read.
import path from 'node:path';
import { parse } from 'smol-toml';
import * as v from 'valibot';
import { readText } from '../../../system/files';
import { lenient, maybeFlag, maybeText, parseOrSkip } from '../../../system/lenient';

const HookState = v.object({ trusted_hash: maybeText, enabled: maybeFlag });

const Config = v.object({
  features: lenient(v.object({ hooks: maybeFlag })),
  hooks: lenient(v.looseObject({ state: lenient(v.record(v.string(), HookState)) })),
});

type Config = v.InferOutput<typeof Config>;

/** Empty when it is missing or malformed, in which case Codex trusts no hook either. */
export const readConfig = (home: string): Config => parseConfig(readText(path.join(home, 'config.toml')));

export function parseConfig(text = ''): Config {
  try {
    return parseOrSkip(Config, parse(text)) ?? {};
  } catch {
    return {};
  }
}

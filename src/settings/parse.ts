import * as v from 'valibot';
import { parseJson } from '../system/files';
import { parseAroundMistakes, lineAndColumn } from '../system/json-mistakes';
import { isOurs, type OurEntry } from './entries';
import { nodeAt } from './json-text';

// valibot's objects let arrays through.
const anObject = v.custom<object>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'an object',
);

const Group = v.pipe(anObject, v.looseObject({ hooks: v.array(anObject, 'a list') }, 'a list'));

const Settings = v.pipe(
  anObject,
  v.looseObject({ hooks: v.optional(v.pipe(anObject, v.record(v.string(), v.array(Group, 'a list')))) }),
);

export interface Settings {
  hooks?: Record<string, { matcher?: unknown; hooks: Record<string, unknown>[] }[]>;
  disableAllHooks?: unknown;
}

/** The parser would trip over a BOM; a space keeps every offset. */
const withoutBom = (text: string): string => text.replace(/^\uFEFF/, ' ');

/** Throws for what the agent would skip or we couldn't edit, naming the place. Blank is as good as absent. */
export function parseSettings(text: string | null): Settings {
  if (!text?.trim()) return {};
  const json = parseJson(withoutBom(text));
  if (json === undefined) {
    const { mistake = 'line 1, column 1: not valid JSON' } = parseAroundMistakes(withoutBom(text));
    throw new Error(`${mistake}, so its hooks and settings are being skipped`);
  }
  const [issue] = v.safeParse(Settings, json).issues ?? [];
  if (!issue) return json as Settings;

  const path = (issue.path ?? []).map(({ key }) => key as string | number);
  const node = nodeAt(text, path) ?? nodeAt(text, path.slice(0, -1));
  throw new Error(
    `${lineAndColumn(text, node?.offset ?? 0)}: ${path.join('.') || 'the whole file'} should be ${issue.message}`,
  );
}

export const ourEntries = ({ hooks = {} }: Settings): OurEntry[] =>
  Object.entries(hooks).flatMap(([event, groups]) =>
    groups.flatMap(({ hooks, matcher }, group) =>
      hooks.flatMap((hook, index) =>
        isOurs(hook) ? [{ event, path: ['hooks', event, group, 'hooks', index], hook, matcher }] : [],
      ),
    ),
  );

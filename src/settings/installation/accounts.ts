// installs.json: which of Claude Code's folders, one for each account, have our hooks.
// Even empty, this file says that the user has made their choice.
import * as v from 'valibot';
import { ourPath } from '../../protocol/paths';
import { readJson, replaceFile, statOf } from '../../system/files';
import { parseOrSkip } from '../../system/lenient';

const Install = v.object({ configDir: v.string(), empties: v.record(v.string(), v.nullable(v.string())) });
const Installs = v.object({ version: v.literal(1), installs: v.array(Install) });

export type Install = v.InferOutput<typeof Install>;

export const hasEverChosen = (): boolean => statOf(ourPath('installs')) !== undefined;

export const readInstalls = (): Install[] =>
  parseOrSkip(Installs, readJson(ourPath('installs')))?.installs ?? [];

export function writeInstalls(installs: readonly Install[]): void {
  replaceFile(ourPath('installs'), `${JSON.stringify({ version: 1, installs }, null, 2)}\n`);
}

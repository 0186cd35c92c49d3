// codex/homes.json: which of Codex's folders have our hooks. An app opened from Finder doesn't see CODEX_HOME,
// so a folder is remembered even while Codex is switched off.
import { homedir } from 'node:os';
import path from 'node:path';
import * as v from 'valibot';
import { listOf, StoredFile } from '../../../system/stored-file';
import { parseUnlessCutShort } from '../../../system/json-mistakes';
import { CODEX_FOLDER } from '../folder';

export const HOMES_FILE = 'homes.json';

const Home = v.looseObject({
  folder: v.string(),
  isOn: v.boolean(),
  /** What was empty in hooks.json before we filled it. */
  empties: v.fallback(v.record(v.string(), v.nullable(v.string())), {}),
});

const Homes = v.object({ version: v.literal(1), homes: listOf(Home) });

export type Home = v.InferOutput<typeof Home>;

export const homesFile = (): StoredFile<v.InferOutput<typeof Homes>> =>
  new StoredFile(CODEX_FOLDER.file(HOMES_FILE), {
    schema: Homes,
    fresh: { version: 1, homes: [] },
    isForPeople: true,
    readMistyped: parseUnlessCutShort,
  });

export const defaultHome = (): string => path.join(homedir(), '.codex');

export const currentHome = (): string => path.resolve(process.env.CODEX_HOME || defaultHome());

export const readHomes = (): Home[] => homesFile().read().homes;

/** The folders whose sessions are listed. */
export const codexHomes = (): string[] => readHomes().flatMap(({ folder, isOn }) => (isOn ? [folder] : []));

export const isCodexOn = (): boolean => codexHomes().length > 0;

/** Only within `withSetupLock`. */
export function recordHome(home: Home): void {
  homesFile().updateInLock(({ version, homes }) => ({
    version,
    homes: [...homes.filter(({ folder }) => folder !== home.folder), home],
  }));
}

export const hooksFileOf = (home: string): string => path.join(home, 'hooks.json');

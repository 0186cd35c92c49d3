// One policy for every JSON file that ccperch stores. A newer release's file is never changed. A file with a typing
// mistake is read as far as possible, and left for the user to fix. A damaged file is set aside and started afresh.
// Fields and items that this release doesn't know are kept, and a link stays a link.
import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { errorMessage, listFolder, parseJson, replaceFile, statOf } from './files';
import { parseOrSkip } from './lenient';
import { withLock } from './lock';
import { logFailure } from './failure-log';
import { markOurFolder } from './our-folder';

const VERSION = 1;
const NewerFile = v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) });

/** For each list that `listOf` has parsed, the items that it left out. */
const unknownItems = new WeakMap<object, unknown[]>();

/** A list whose unreadable items are hidden from the reader, and written back by an update. */
export const listOf = <T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> =>
  v.pipe(
    v.array(v.unknown()),
    v.transform((items) => {
      const parsed = items.map((each) => parseOrSkip(item, each));
      const known = parsed.filter((each) => each !== undefined);
      const unknown = items.filter((_, index) => parsed[index] === undefined);
      unknownItems.set(known, unknown);
      return known;
    }),
  );

export interface StoredFormat<T> {
  /** An object with `version: 1`, or a `listOf`. Items keep unknown fields if they are loose objects. */
  schema: v.GenericSchema<unknown, T>;
  /** What stands in for a file that is absent or can't be used. */
  fresh: T;
  /** The file is written with indentation, because people open it. */
  isForPeople?: boolean;
  /** For a file that people edit. Returns nothing if the text is damaged rather than mistyped. */
  readMistyped?: (text: string) => { json: unknown; mistake?: string } | undefined;
}

export interface StoredContent<T> {
  state: 'whole' | 'absent' | 'mistyped' | 'damaged' | 'newer' | 'unreadable';
  value: T;
  /** Why the file can't be used, naming it. */
  problem?: string;
}

let tellUser: ((notice: string) => void) | undefined;

/** A command uses this to print that a damaged file was set aside, so that its user need not run `doctor`. */
export function onFileSetAside(listener: (notice: string) => void): void {
  tellUser = listener;
}

/** A JSON file in ccperch's folder. Writing it throws if that folder turns out to be someone else's. */
export class StoredFile<T extends object> {
  constructor(
    readonly path: string,
    private readonly format: StoredFormat<T>,
  ) {}

  /** Never throws, and never writes. */
  read(): T {
    return this.inspect().value;
  }

  inspect(): StoredContent<T> & { json?: unknown } {
    const unusable = (state: StoredContent<T>['state'], why?: string): StoredContent<T> => ({
      state,
      value: this.format.fresh,
      problem: why && `${this.path} ${why}`,
    });
    let text: string;
    try {
      const stat = fs.statSync(this.path, { throwIfNoEntry: false });
      if (!stat) return unusable('absent');
      // Opening a FIFO would hang.
      if (!stat.isFile()) return unusable('unreadable', 'is not a file');
      text = new TextDecoder().decode(fs.readFileSync(this.path));
    } catch (error) {
      return unusable('unreadable', `can't be read (${errorMessage(error)})`);
    }
    const json = parseJson(text);
    if (v.is(NewerFile, json)) return unusable('newer', 'is from a newer ccperch');
    const value = parseOrSkip(this.format.schema, json);
    if (value) return { state: 'whole', value, json };

    const mistyped = this.format.readMistyped?.(text);
    if (!mistyped) return unusable('damaged', 'is damaged');
    const mistake = mistyped.mistake ?? 'line 1, column 1: a field is missing or wrong, such as "version": 1';
    return {
      state: 'mistyped',
      value:
        parseOrSkip(this.format.schema, { version: VERSION, ...(mistyped.json as object) }) ??
        this.format.fresh,
      problem: `${this.path} is damaged at ${mistake}. ccperch uses what it can read there, and saves nothing to that file until you fix or delete it`,
    };
  }

  /**
   * Reads the file, but throws if an update would be refused, so that a caller can stop before it changes anything
   * else.
   */
  readForUpdate(): T {
    return this.inspectForUpdate().value;
  }

  /** Changes what is in the file now, whoever else writes it. Returns the result. */
  update(change: (current: T) => T): Promise<T> {
    return this.withLock(() => this.updateInLock(change));
  }

  async withLock<Result>(work: () => Result): Promise<Result> {
    markOurFolder();
    return withLock(this.path, work);
  }

  /** Call this only within `withLock`, or for a file that has a single writer. */
  updateInLock(change: (current: T) => T): T {
    markOurFolder();
    const { state, value, json } = this.inspectForUpdate();
    const changed = change(value);
    const text = JSON.stringify(withUnknown(changed, value, json), null, this.format.isForPeople ? 2 : 0);
    const { target, mode } = resolveLink(this.path);
    if (state === 'damaged') this.setAside();
    replaceFile(target, `${text}\n`, mode);
    return changed;
  }

  /** The copies that were kept when this file was damaged, and the file itself if it is damaged now. */
  damagedCopies(): string[] {
    const [folder, prefix] = [path.dirname(this.path), `${path.basename(this.path, '.json')}.damaged`];
    const copies = listFolder(folder).filter((name) => name.startsWith(prefix));
    return [
      ...(this.inspect().state === 'damaged' ? [this.path] : []),
      ...copies.map((name) => path.join(folder, name)),
    ];
  }

  private inspectForUpdate(): ReturnType<StoredFile<T>['inspect']> {
    const content = this.inspect();
    if (content.state === 'mistyped') throw new Error(content.problem);
    if (content.state === 'newer' || content.state === 'unreadable')
      throw new Error(`${content.problem}, and was left as it is`);
    return content;
  }

  /**
   * Keeps a copy of the damaged file. Copying, unlike renaming, leaves a link in place. An earlier copy is never
   * replaced.
   */
  private setAside(): void {
    const named = (ending: string): string => this.path.replace(/(\.json)?$/, `.damaged${ending}.json`);
    const copy = statOf(named('')) ? named(`-${Date.now()}`) : named('');
    fs.copyFileSync(this.path, copy, fs.constants.COPYFILE_EXCL);
    const notice = `${this.path} was damaged, and starts afresh. What it held is in ${copy}.`;
    logFailure('app', notice);
    tellUser?.(notice);
  }
}

function resolveLink(file: string): { target: string; mode?: number } {
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return { target: file };
  const stat = statOf(file);
  if (!stat) throw new Error(`${file} is a link to a file that does not exist`);
  return { target: fs.realpathSync(file), mode: stat.mode & 0o777 };
}

/** Adds to `changed` the fields and items that were in the file's `json` but that parsing left out. */
function withUnknown(changed: object, parsed: object, json: unknown): unknown {
  const withItems = (list: unknown, before: unknown): unknown =>
    Array.isArray(list) ? list.concat(unknownItems.get(before as object) ?? []) : list;
  if (Array.isArray(changed)) return withItems(changed, parsed);
  const before = parsed as Record<string, unknown>;
  return Object.fromEntries([
    ...Object.entries(changed).map(([key, value]) => [key, withItems(value, before[key])] as const),
    ...Object.entries(json ?? {}).filter(
      ([key]) => !Object.hasOwn(before, key) && !Object.hasOwn(changed, key),
    ),
  ]);
}

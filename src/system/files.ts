import fs from 'node:fs';
import path from 'node:path';

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

export const errorMessage = (error: unknown): string => (error as Partial<Error>).message ?? String(error);

export function makePrivateFolder(folder: string): void {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/**
 * Writes by renaming a draft, so readers see the old content or the new, never a part. It skips fsync, which would
 * slow the hook.
 */
export function replaceFile(file: string, content: string, mode = 0o600): void {
  const temporary = `${file}.${process.pid}.tmp`;
  makePrivateFolder(path.dirname(file));
  try {
    fs.writeFileSync(temporary, content, { mode });
    fs.renameSync(temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

/** Undefined when the file is missing, unreadable or no regular file. Opening a FIFO would hang. */
export function readText(file: string): string | undefined {
  try {
    return statOf(file)?.isFile() ? new TextDecoder().decode(fs.readFileSync(file)) : undefined;
  } catch {
    return undefined;
  }
}

/** As `readText`, for a file in a user's project, where a read can take seconds. */
export async function readTextAsync(file: string): Promise<string | undefined> {
  try {
    const isFile = (await fs.promises.stat(file)).isFile();
    return isFile ? new TextDecoder().decode(await fs.promises.readFile(file)) : undefined;
  } catch {
    return undefined;
  }
}

const WRITE_FAILURES = new Map([
  ['ENOSPC', 'The disk is full'],
  ['EDQUOT', 'The disk quota is used up'],
  ['EROFS', 'The disk is read-only'],
]);

/** Why a write failed, as the start of a sentence. */
export const whyNotWritten = (error: unknown): string =>
  WRITE_FAILURES.get(errorCode(error) ?? '') ?? `A file can't be written (${errorMessage(error)})`;

/** Undefined when the text is missing or not JSON. */
export function parseJson(text = ''): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const readJson = (file: string): unknown => parseJson(readText(file));

/** Undefined when the path leads nowhere, for whatever reason. */
export function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Empty when the folder is missing or unreadable. */
export function listFolder(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}

/** Empty when the file can't be read. */
export function readRange(file: string, start: number, end: number): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, 'r');
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, fs.readSync(descriptor, bytes, { position: start }));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** The path with its links resolved, or the path itself if it leads nowhere. */
export function realPathOf(file: string): string {
  try {
    return fs.realpathSync(file);
  } catch {
    return file;
  }
}

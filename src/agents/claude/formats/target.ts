// The file that a request is about, as it is on disk now. Nothing here blocks, since a project can be slow to read.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { shortHash } from '../../../system/crypto';
import { textAt, type Asked } from './tool-input';

export const EDITING_TOOLS = ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'];

/** A larger file is read only when someone opens the request. Its size and times tell whether it has changed. */
const LARGEST_HASHED_BYTES = 1024 * 1024;
const LARGEST_SHOWN_BYTES = 16 * 1024 * 1024;
const LONGEST_PATH = 4096;
const MOST_LINKS = 40;

export interface Target {
  /** As the request names it, made absolute. */
  file: string;
  /** Behind all links. */
  realFile: string;
  /** Undefined when there is nothing there. */
  stat?: fs.Stats;
  /** Undefined when it doesn't matter to the request, is too large, or can't be read. */
  bytes?: Buffer;
}

const orUndefined = <T>(work: Promise<T>): Promise<T | undefined> => work.catch(() => undefined);

/** Resolves all links in a path, even if the file, or the file that a link leads to, does not exist yet. */
export async function realPathOf(file: string, linksLeft = MOST_LINKS): Promise<string> {
  const existing = await orUndefined(fs.promises.realpath(file));
  if (existing) return existing;
  const inRealFolder = path.join(await realPathOf(path.dirname(file), linksLeft), path.basename(file));
  const link = linksLeft > 0 ? await orUndefined(fs.promises.readlink(inRealFolder)) : undefined;
  if (link === undefined) return inRealFolder;
  // Not path.resolve, which would undo a `..` that follows a link.
  return realPathOf(path.isAbsolute(link) ? link : `${path.dirname(inRealFolder)}/${link}`, linksLeft - 1);
}

/** The fields that can name the file, and whether the file's content decides what an approval does. */
function fileFieldsOf(tool: string): { fields: string[]; doesContentMatter: boolean } {
  if (tool === 'ExitPlanMode') return { fields: ['planFilePath'], doesContentMatter: true };
  if (tool === 'Workflow') return { fields: ['scriptPath'], doesContentMatter: true };
  // An MCP server may mean anything by a path, and may run on another machine.
  const fields = tool.startsWith('mcp__') ? [] : ['file_path', 'notebook_path', 'path'];
  return { fields, doesContentMatter: EDITING_TOOLS.includes(tool) };
}

/** Reads a small file's content too. Undefined for a request that is about no file. */
export async function targetOf({ tool, input, cwd = '/' }: Asked): Promise<Target | undefined> {
  const { fields, doesContentMatter } = fileFieldsOf(tool);
  const named = fields.map((field) => textAt(input, field)).find(Boolean);
  if (!named || named.length > LONGEST_PATH) return undefined;
  const file = path.resolve(cwd, named);
  const realFile = await realPathOf(file);
  if (!doesContentMatter) return { file, realFile };
  return withBytes(
    { file, realFile, stat: await orUndefined(fs.promises.stat(realFile)) },
    LARGEST_HASHED_BYTES,
  );
}

/** Reads a large file's content too, to show what an edit does to it. */
export async function withBytes(target: Target, largest = LARGEST_SHOWN_BYTES): Promise<Target> {
  const { stat, bytes, realFile } = target;
  if (bytes || !stat?.isFile() || stat.size > largest) return target;
  return { ...target, bytes: await orUndefined(fs.promises.readFile(realFile)) };
}

/** Undefined for anything but UTF-8 text. */
export function textOf(target?: Target): string | undefined {
  return target?.bytes && isUtf8(target.bytes) && !target.bytes.includes(0)
    ? target.bytes.toString()
    : undefined;
}

/**
 * A hash that differs whenever approving the request would do something else. It is empty for a request that is about
 * no file.
 */
export function fingerprintOf(target?: Target): string {
  if (!target) return '';
  const { realFile, stat, bytes } = target;
  const content = bytes ?? `${stat?.size} ${stat?.ctimeMs}`;
  return shortHash(`${realFile}\0${!bytes}`, content);
}

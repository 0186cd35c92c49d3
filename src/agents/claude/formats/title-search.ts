// Finds the title from /rename in the part of a transcript that is too far from its end to be read.
import fs from 'node:fs/promises';
import { parseJson } from '../../../system/files';
import { EMPTY_TRANSCRIPT, withLine } from './transcript';

const CHUNK_BYTES = 256 * 1024;
/** Chunks overlap by more than a title's line, so that each such line is whole in one of them. */
const OVERLAP_BYTES = 4096;
const FURTHEST_BYTES = 64 * 1024 * 1024;
/** In any other line, these quotes would be escaped. */
const MARKER = '"custom-title"';

/** The last title between two offsets. It reads backwards, a chunk at a time, and never rejects. */
export async function searchTitle(file: string, start: number, end: number): Promise<string | undefined> {
  const handle = await fs.open(file).catch(() => undefined);
  if (!handle) return undefined;
  const buffer = Buffer.alloc(CHUNK_BYTES + OVERLAP_BYTES);
  const first = Math.max(start, end - FURTHEST_BYTES);
  try {
    for (let before = end; before > first; before -= CHUNK_BYTES) {
      const { bytesRead } = await handle.read({ buffer, position: Math.max(first, before - CHUNK_BYTES) });
      const title = lastTitleIn(buffer.subarray(0, bytesRead));
      if (title !== undefined) return title;
    }
    return undefined;
  } catch {
    return undefined;
  } finally {
    await handle.close();
  }
}

function lastTitleIn(chunk: Buffer): string | undefined {
  if (!chunk.includes(MARKER)) return undefined;
  const lines = chunk
    .toString()
    .split('\n')
    .filter((line) => line.includes(MARKER));
  return lines.reduce((known, line) => withLine(known, parseJson(line), 0), EMPTY_TRANSCRIPT).customTitle;
}

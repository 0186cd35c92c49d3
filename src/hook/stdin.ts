import fs from 'node:fs';
import { parseJson } from '../system/files';

const PATIENCE_MS = 3000;
const LIMIT_MB = 64;
const FIRST_READ_BYTES = 64 * 1024;

/** Everything that arrived before stdin closed or the time ran out. */
export async function readStdin(isFromClaudeCode: boolean): Promise<string> {
  // Loading Node's streams is a quarter of the hook's own time. A plain read can't time out, but Claude Code
  // writes at once, and most of its events come whole.
  const first = isFromClaudeCode ? readWhatIsThere() : Buffer.alloc(0);
  return parseJson(first.toString()) === undefined ? readTheRest(first) : first.toString();
}

function readWhatIsThere(): Buffer {
  const buffer = Buffer.allocUnsafe(FIRST_READ_BYTES);
  try {
    return buffer.subarray(0, fs.readSync(0, buffer));
  } catch {
    // A pipe that doesn't block, with nothing in it yet.
    return Buffer.alloc(0);
  }
}

function readTheRest(first: Buffer): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks = [first];
    let bytes = first.length;
    const finish = (): void => resolve(new TextDecoder().decode(Buffer.concat(chunks)));

    // On a starved machine the timer can fire before waiting input has been read once.
    setTimeout(() => setImmediate(finish), PATIENCE_MS);
    process.stdin.on('end', finish).on('error', reject);
    process.stdin.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > LIMIT_MB * 1024 * 1024) reject(new Error(`the event is larger than ${LIMIT_MB} MB`));
    });
  });
}

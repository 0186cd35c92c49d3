import fs from 'node:fs';
import { errorMessage, makePrivateFolder, readText, statOf } from './files';
import { markOurFolder } from './our-folder';
import { ourFolder, ourPath } from './paths';

const LONGEST_MESSAGE = 200;
const ROTATE_AT_BYTES = 16 * 1024;

export interface Failure {
  at: number;
  source: string;
  message: string;
}

/** Appends a line to failures.log. Never throws, because there is nowhere left to report an error. */
export function logFailure(source: 'hook' | 'banner' | 'app', error: unknown): void {
  const log = ourPath('log');
  try {
    const message = errorMessage(error)
      .slice(0, LONGEST_MESSAGE)
      .replace(/[\s\p{Cc}]+/gu, ' ');
    markOurFolder();
    makePrivateFolder(ourFolder());
    const stat = statOf(log);
    if (stat && (stat.size > ROTATE_AT_BYTES || !stat.isFile())) fs.renameSync(log, ourPath('olderLog'));
    fs.appendFileSync(log, `${new Date().toISOString()}\t${source}\t${message}\n`, {
      mode: 0o600,
    });
  } catch {
    // The disk is full or read-only, or the folder is someone else's.
  }
}

export function readFailures(): Failure[] {
  return (readText(ourPath('log')) ?? '').split('\n').flatMap((line) => {
    const [time, source, message] = line.split('\t');
    return time && source && message ? [{ at: Date.parse(time), source, message }] : [];
  });
}

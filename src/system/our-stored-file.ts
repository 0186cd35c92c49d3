import { StoredFile, type StoredFormat } from './stored-file';
import { logFailure } from './failure-log';
import { claimOurFolder } from './our-folder';

let tellUser: ((notice: string) => void) | undefined;

/** For a command, whose user should not have to ask `doctor`. */
export function onFileSetAside(listener: (notice: string) => void): void {
  tellUser = listener;
}

function onSetAside(notice: string): void {
  logFailure('app', notice);
  tellUser?.(notice);
}

/** A stored file in our folder. It is never written in another's, and the log names it if it was damaged. */
export const ourStoredFile = <T extends object>(file: string, format: StoredFormat<T>): StoredFile<T> =>
  new StoredFile(file, format, { beforeWrite: claimOurFolder, onSetAside });

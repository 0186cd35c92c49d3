import path from 'node:path';
import { statOf } from './files';

export function repositoryAround(folder: string): string | undefined {
  if (statOf(path.join(folder, '.git'))) return folder;
  return folder === path.dirname(folder) ? undefined : repositoryAround(path.dirname(folder));
}

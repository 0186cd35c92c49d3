// A hook waits for an answer, and the mod for a reply, only while its folder exists.
import { clearOurs } from '../../../system/our-folder';
import { ourPath } from '../../../system/paths';
import { makePrivateFolder } from '../../../system/files';

const FOLDERS = { answers: 'answers', replies: 'inbox' } as const;

export function switchFolder(choice: keyof typeof FOLDERS, isOn: boolean): void {
  if (isOn) makePrivateFolder(ourPath(FOLDERS[choice]));
  else clearOurs(ourPath(FOLDERS[choice]));
}

// A hook waits for an answer, and the mod for a reply, only while its folder exists.
import { makePrivateFolder } from '../../../system/files';
import { FOLDERS } from '../store/folders';

const SWITCHED = { answers: FOLDERS.answers, replies: FOLDERS.inbox };

export function switchFolder(choice: keyof typeof SWITCHED, isOn: boolean): void {
  if (isOn) makePrivateFolder(SWITCHED[choice].path);
  else SWITCHED[choice].clear();
}

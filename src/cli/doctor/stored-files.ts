import { refuseForeignFolder } from '../../system/our-folder';
import { installsFile } from '../../settings/accounts';
import { preferencesFile } from '../../settings/preferences-file';
import { errorMessage } from '../../system/files';
import { reported, type Finding } from './finding';

/** Nothing, while our folder is ours and what is stored in it opens whole. */
export function checkStoredFiles(): Finding[] {
  try {
    refuseForeignFolder();
  } catch (error) {
    return [reported({ level: 'fault', text: errorMessage(error) }, "the folder is not ccperch's")];
  }
  return Object.entries({
    installs: installsFile().inspect(),
    preferences: preferencesFile().inspect(),
  }).flatMap(([name, { state, problem }]) =>
    problem ? [reported({ level: 'fault', text: problem }, `${name} ${state}`)] : [],
  );
}

import { OurSubfolder } from '../../system/our-folder';

/**
 * The folder inside ccperch's that holds Codex's hook, what the hook writes, and what we remember of Codex's threads.
 * The name must not change: it is part of the hook's command, which the user has told Codex to trust.
 */
export const CODEX_FOLDER = new OurSubfolder(
  'codex',
  /^(ccperch-hook\.sh|(homes|threads|(request|call)-\d+)\.json|machine-[\da-f-]{36})$/,
);

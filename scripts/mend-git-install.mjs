// Installing globally from a git URL, npm replaces the package's folder with a link to its temporary clone,
// and then deletes the clone (https://github.com/npm/cli/issues/3692). This puts the folder back, with the
// dependencies that were in it.
import fs from 'node:fs';
import path from 'node:path';
import { npmCi } from './npm-ci.mjs';

const folder = path.join(process.env.npm_config_global_prefix ?? '', 'lib/node_modules/ccperch');
const isTemporaryClone = /\/_cacache\/tmp\/git-clone\w+$/.test(process.cwd());

if (isTemporaryClone && fs.existsSync(folder) && fs.realpathSync(folder) === process.cwd()) {
  fs.unlinkSync(folder);
  for (const file of ['package.json', 'package-lock.json', '.npmrc'])
    fs.cpSync(file, path.join(folder, file));
  // The build inherits --include=dev, which would outrank --omit.
  npmCi(folder, '--omit=dev', '--include=prod');
}

// ssh starts another ssh for a jump host, and passes none of its options on. With `ControlMaster auto`, that one would
// become the master of the user's own sessions, and end them when we quit. So two helper scripts add our options to
// every such ssh.
import path from 'node:path';
import { markOurFolder } from '../../../system/our-folder';
import { ourPath } from '../../../system/paths';
import { readText, replaceFile } from '../../../system/files';

export const OPTIONS_AT_EVERY_HOP = [
  'BatchMode=yes',
  'ControlMaster=no',
  'ControlPath=none',
  // The debug output shows how far a login got: see login-log.ts.
  'LogLevel=DEBUG1',
].flatMap((option) => ['-o', option]);

const OPTIONS = OPTIONS_AT_EVERY_HOP.join(' ');

const HELPERS = {
  /** ssh runs a ProxyJump and a ProxyCommand alike as `$SHELL -c "exec PROGRAM …"`. */
  shell: `#!/bin/sh
# Written by ccperch, so that the ssh to a jump host shares no connection.
command=\${2#exec }
program=\${command%% *}
case $2 in "exec "*)
  case $program in ssh | */ssh) set -- -c "exec $program ${OPTIONS} \${command#* }" ;; esac
esac
exec "$CCPERCH_SHELL" "$@"
`,
  /** For a ProxyCommand that is a script, and calls ssh itself. */
  ssh: `#!/bin/sh
# Written by ccperch, so that the ssh to a jump host shares no connection.
PATH=$CCPERCH_PATH exec "$CCPERCH_SSH" ${OPTIONS} "$@"
`,
};

/** The variables that put our options on each ssh that `program` starts. Throws when the disk refuses. */
export function hopVariables(program: string, { PATH, SHELL }: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const folder = ourPath('sshHelpers');
  for (const [name, script] of Object.entries(HELPERS)) {
    if (readText(path.join(folder, name)) === script) continue;
    markOurFolder();
    replaceFile(path.join(folder, name), script, 0o700);
  }
  return {
    PATH: `${folder}:${PATH}`,
    SHELL: path.join(folder, 'shell'),
    CCPERCH_PATH: PATH,
    CCPERCH_SHELL: SHELL || '/bin/sh',
    CCPERCH_SSH: program,
  };
}

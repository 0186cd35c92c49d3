// The two files that Claude Code runs: the launcher, which is a shell script that finds a runtime, and the hook.
import fs from 'node:fs';
import { shellWord } from '../../../model/text';
import { markOurFolder } from '../../../system/our-folder';
import { OUR_FILES, ourPath } from '../../../system/paths';
import { readText, replaceFile, statOf } from '../../../system/files';
import { FOLDERS } from '../store/folders';

/** The files of the ccperch that is running now. */
export interface Bundle {
  hookFile: string;
  /** Node or Electron binaries, best first. */
  runtimes: string[];
}

const PACKAGED_APPS = [
  '/Applications/ccperch.app/Contents/MacOS/ccperch',
  '"$HOME"/Applications/ccperch.app/Contents/MacOS/ccperch',
];

/** Where Node may be, as words for `sh`. A shell that is not interactive has no version manager on its PATH. */
export const USUAL_NODE_PLACES = [
  'node',
  '/opt/homebrew/bin/node',
  '/usr/local/bin/node',
  '/usr/bin/node',
  '"$HOME"/.local/bin/node',
  '"$HOME"/.volta/bin/node',
  '"$HOME"/.nvm/versions/node/v[2-9][0-9]*/bin/node',
  '"$HOME"/.local/share/mise/installs/node/[2-9][0-9]*/bin/node',
  '"$HOME"/.asdf/installs/nodejs/[2-9][0-9]*/bin/node',
  '"$HOME"/.local/share/fnm/node-versions/v[2-9][0-9]*/installation/bin/node',
  '"$HOME/Library/Application Support"/fnm/node-versions/v[2-9][0-9]*/installation/bin/node',
];

/**
 * Entries for tool events, which 0.3.0 documented, can remain in settings that we can't edit. The launcher exits without
 * starting a runtime for them when the registry gives the session's state and no request's text has to be deleted.
 */
const SKIP_TOOL_EVENT = `is_needless() {
  record= registry=\${CLAUDE_CONFIG_DIR:-$HOME/.claude}/sessions/$CLAUDE_PID.json
  [ -f "$registry" ] && read -r record <"$registry"
  case $record in *'"status":"busy"'*) ;; *) return 1 ;; esac
  set -- "$CCPERCH_HOME/${FOLDERS.requests.name}/$CLAUDE_PID"-*
  [ ! -e "$1" ]
}
# Claude Code is still writing the event, and must not find the pipe closed.
[ "$role" = tool ] && is_needless && exec /bin/cat`;

export function launcherScript(runtimes: readonly string[]): string {
  // An app that was never moved to Applications runs from a path that won't be there next time, so that path is left
  // out.
  const lasting = runtimes.filter((runtime) => !runtime.includes('/AppTranslocation/'));
  return `#!/bin/sh
# Written by ccperch. Runs its hook on the first runtime that works, and exits 0.
# It prints nothing, but for the user's answer to a dialog when it is called with "answer".
exec 3>&1 >/dev/null 2>&1
export CCPERCH_HOME="\${0%/*}" ELECTRON_RUN_AS_NODE=1
hook=$CCPERCH_HOME/${OUR_FILES.hook} role=$1
[ -f "$hook" ] || exit 0
${SKIP_TOOL_EVENT}
# These are meant for the user's own programs, and would slow the hook down or break it.
unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
run() {
  command -v "$1" || return
  if [ "$role" = answer ]; then
    decision=$("$1" "$hook" answer 3>&-) || { [ $? -gt 128 ] && exit 0; return; }
    printf %s "$decision" >&3
  else "$1" "$hook" 3>&- || return
  fi
  exit 0
}
${lasting.map((runtime) => `run ${shellWord(runtime)}\n`).join('')}for runtime in \\
${[...PACKAGED_APPS, ...USUAL_NODE_PLACES].map((runtime) => `  ${runtime}`).join(' \\\n')}
do run "$runtime"; done
exit 0
`;
}

const isLauncherExecutable = (): boolean => ((statOf(ourPath('launcher'))?.mode ?? 0) & 0o100) !== 0;

export const isHookInPlace = (): boolean => isLauncherExecutable() && statOf(ourPath('hook')) !== undefined;

export const isHookCurrent = ({ hookFile }: Bundle): boolean =>
  readText(ourPath('hook')) === readText(hookFile);

/** This is safe while sessions run, because each file is replaced in one step, and only if it differs. */
export function placeHook(bundle: Bundle): void {
  markOurFolder();
  if (!isHookCurrent(bundle)) replaceFile(ourPath('hook'), fs.readFileSync(bundle.hookFile, 'utf8'));
  const script = launcherScript(bundle.runtimes);
  if (readText(ourPath('launcher')) !== script || !isLauncherExecutable())
    replaceFile(ourPath('launcher'), script, 0o700);
}

// The shell scripts that start our code on a host. Each is one line: see sshArguments for what it must not hold.
import { OUR_FILES } from '../../../system/paths';
import { USUAL_NODE_PLACES } from '../../../agents/claude/install/launcher';
import { NODE_LINK } from '../../wire/build';
import { MARK } from '../../wire/lines';
import { SCRIPT_STATES } from '../../wire/messages';

/** The private command that the copy on a host is run with. */
export const HOST_COMMAND = 'remote-end';

/** An exit code would not do: it arrives only once all that the login started has let go of the output. */
const say = (state: keyof typeof SCRIPT_STATES): string => `echo; echo ${MARK}${SCRIPT_STATES[state]}`;

const FIND_COPY = `copy="\${CCPERCH_HOME:-$HOME/.claude/ccperch}/${OUR_FILES.remoteCopy}"`;

/** For the same reason, grep stops at its first match, and is always given one. */
const ASK_LOGIN_SHELL =
  '{ "$SHELL" -lic "echo; command -v node" </dev/null; echo; echo /node; } 2>/dev/null | grep -m 1 "^/.*node$"';

/** A shell that is not interactive has no version manager on its PATH. */
const runNode = (args: string): string[] => [
  'unset NODE_OPTIONS',
  `attempt() { case $("$1" -v </dev/null 2>/dev/null) in v[2-9][0-9].*) ${say('started')}; exec "$1" ${args};; esac; }`,
  `for node in "$copy"/${NODE_LINK} ${USUAL_NODE_PLACES.join(' ')}; do attempt "$node"; done`,
  `attempt "$(${ASK_LOGIN_SHELL})"`,
  say('noNode'),
];

/** Has the copy that is there serve the laptop with that id. */
export const serveScript = (id = ''): string =>
  [
    FIND_COPY,
    `[ -f "$copy/cli.js" ] || { ${say('noCopy')}; exit; }`,
    // In a variable, which a copy of any release accepts.
    `export CCPERCH_LAPTOP=${id}`,
    ...runNode(`"$copy/cli.js" ${HOST_COMMAND} serve`),
  ].join('; ');

/** Runs the JavaScript on its stdin. */
export const programScript = (): string => [FIND_COPY, ...runNode('-')].join('; ');

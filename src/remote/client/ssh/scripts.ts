// The shell scripts that start our code on a host. Each is one line: see sshArguments for what it must not hold.
import { OUR_FILES } from '../../../system/paths';
import { USUAL_NODE_PLACES } from '../../../agents/claude/install/launcher';
import { NODE_LINK } from '../../wire/build';
import { MARK } from '../../wire/lines';
import { SCRIPT_STATES } from '../../wire/messages';

/** The private command that the copy on a host is run with. */
export const HOST_COMMAND = 'remote-end';

/**
 * Reports the script's state by printing a line. An exit code could be long delayed, because it arrives only once every
 * program that the login started has closed the output.
 */
const say = (state: keyof typeof SCRIPT_STATES): string => `echo; echo ${MARK}${SCRIPT_STATES[state]}`;

const FIND_COPY = `copy="\${CCPERCH_HOME:-$HOME/.claude/ccperch}/${OUR_FILES.remoteCopy}"`;

/**
 * Asks the user's login shell where Node is. A program that the login starts may keep the output open, so grep stops at
 * its first match rather than at the end. The final `echo /node` makes sure that there is a match.
 */
const ASK_LOGIN_SHELL =
  '{ "$SHELL" -lic "echo; command -v node" </dev/null; echo; echo /node; } 2>/dev/null | grep -m 1 "^/.*node$"';

/**
 * Finds Node 20 or newer and runs it. A shell that is not interactive has no version manager on its PATH, so this tries
 * the usual folders, and then asks the login shell.
 */
const runNode = (args: string): string[] => [
  'unset NODE_OPTIONS',
  `attempt() { case $("$1" -v </dev/null 2>/dev/null) in v[2-9][0-9].*) ${say('started')}; exec "$1" ${args};; esac; }`,
  `for node in "$copy"/${NODE_LINK} ${USUAL_NODE_PLACES.join(' ')}; do attempt "$node"; done`,
  `attempt "$(${ASK_LOGIN_SHELL})"`,
  say('noNode'),
];

/** The script that starts the host's copy of ccperch, to serve the laptop with this id. */
export const serveScript = (id = ''): string =>
  [
    FIND_COPY,
    `[ -f "$copy/cli.js" ] || { ${say('noCopy')}; exit; }`,
    // The id is passed in a variable rather than an argument, so that a copy of any release accepts it.
    `export CCPERCH_LAPTOP=${id}`,
    ...runNode(`"$copy/cli.js" ${HOST_COMMAND} serve`),
  ].join('; ');

/** Runs the JavaScript on its stdin. */
export const programScript = (): string => [FIND_COPY, ...runNode('-')].join('; ');

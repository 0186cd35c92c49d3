// A pid names one process only on one machine, and on Linux only in one namespace. A pid domain names both: `darwin`,
// or `linux:<machine id>:pid:[<namespace>]`. Files from before 0.3.0 hold only the `pid:[…]`.
import fs from 'node:fs';
import { readText } from './files';

/**
 * A `container` shares ccperch's folder, and its sessions are listed as this machine's. An `otherMachine` only shares
 * the home folder.
 */
export type ProcessLocation = 'here' | 'container' | 'otherMachine';

/** Linux gives this number to the namespace outside every container. */
const OUTERMOST_NAMESPACE = 'pid:[4026531836]';

let own: string | undefined;

export const ownPidDomain = (): string => (own ??= readOwnPidDomain());

function readOwnPidDomain(): string {
  if (process.platform !== 'linux') return process.platform;
  try {
    return `linux:${readText('/etc/machine-id')?.trim() ?? ''}:${fs.readlinkSync('/proc/self/ns/pid')}`;
  } catch {
    return 'linux';
  }
}

interface InDomain {
  pidDomain?: string;
  procStart?: string;
}

export const namespaceOf = ({ pidDomain = '' }: InDomain): string | undefined =>
  /pid:\[\d+\]/.exec(pidDomain)?.[0];

/** The machine id in a pid domain. An id of zeros means that none was set. */
export const linuxMachineOf = ({ pidDomain = '' }: InDomain): string | undefined =>
  /^linux:(?!0+:)(\w+):/.exec(pidDomain)?.[1];

/** Where a process runs, as seen from `pidDomain`. Its pid can be checked only when the answer is `here`. */
export function whereIs(identity: InDomain, pidDomain = ownPidDomain()): ProcessLocation {
  const [theirs, ours] = [namespaceOf(identity), namespaceOf({ pidDomain })];
  // Seen from a Mac, any Linux is a container. Only Linux gives a start time as a count of ticks.
  if (!pidDomain.startsWith('linux'))
    return theirs || /^\d+$/.test(identity.procStart ?? '') ? 'container' : 'here';
  // From inside a container, the processes of the Mac around it can't be seen either.
  if (identity.pidDomain === 'darwin') return 'container';
  if (!theirs || !ours) return 'here';

  // A different machine id alone could be a container's. But a container never has the outermost namespace, nor ours,
  // so with either of those the process is on another machine.
  const [theirMachine, ourMachine] = [linuxMachineOf(identity), linuxMachineOf({ pidDomain })];
  const isAnotherId = theirMachine && ourMachine && theirMachine !== ourMachine;
  if (isAnotherId && (theirs === ours || theirs === OUTERMOST_NAMESPACE)) return 'otherMachine';
  return theirs === ours ? 'here' : 'container';
}

import { createHash } from 'node:crypto';
import { hostname } from 'node:os';
import { Machine } from './programs';
import { linuxMachineOf, ownPidDomain } from './pid-domain';

/**
 * Tells this machine from others that share its home, and outlasts a restart. It is a hash, because the
 * system's own id is meant to stay on the machine.
 */
export async function machineId(machine = new Machine()): Promise<string> {
  const id =
    machine.platform === 'darwin' ? await hardwareId(machine) : linuxMachineOf({ pidDomain: ownPidDomain() });
  return createHash('sha256')
    .update(`ccperch ${id ?? hostname()}`)
    .digest('hex')
    .slice(0, 16);
}

/** A Mac is identified by its hardware's UUID, because its host name changes with the network. */
async function hardwareId(machine: Machine): Promise<string | undefined> {
  const call = { program: '/usr/sbin/ioreg', args: ['-rd1', '-c', 'IOPlatformExpertDevice'] };
  return /"IOPlatformUUID" = "([\w-]+)"/.exec(await machine.outputOf(call))?.[1];
}

// Finds the clients of a multiplexer that has no command to list them, by the sockets that connect them to its
// server.
import type { Machine } from '../system/programs';
import { askLsof, askSs } from '../system/open-files';

/** One end of a Unix socket. */
interface SocketEnd {
  pid: number;
  address: string;
  peer?: string;
}

/** The other processes of that name which hold a Unix socket to this one. Undefined when they can't be seen. */
export async function peersOf(pid: number, name: string, machine: Machine): Promise<number[] | undefined> {
  const ends =
    machine.platform === 'linux'
      ? endsInSs(await askSs(['-xapH'], machine), name)
      : endsInLsof(await askLsof(['-a', '-U', '-c', name, '-Fdn'], machine));
  const addresses = ends.filter((end) => end.pid === pid).map(({ address }) => address);
  if (addresses.length === 0) return undefined;
  const peers = ends.filter((end) => end.pid !== pid && end.peer && addresses.includes(end.peer));
  return [...new Set(peers.map((end) => end.pid))];
}

/** A line ends like `/run/s 5123 * 5122 users:(("zellij",pid=70,fd=5))`. */
const endsInSs = (output: string, name: string): SocketEnd[] =>
  [...output.matchAll(/ (\d+) +\S+ +(\d+) +users:\(\("([^"]*)",pid=(\d+)/g)].flatMap(
    ([, address = '', peer, owner, pid]) => (owner === name ? [{ pid: Number(pid), address, peer }] : []),
  );

/** A line for each field: `p70` starts a process, and each of its sockets has `d0xADDRESS` and `n->0xPEER`. */
const endsInLsof = (output: string): SocketEnd[] =>
  output.split(/^p(?=\d+$)/m).flatMap((lines) =>
    [...lines.matchAll(/^d(\w+)\nn(?:->(\w+))?/gm)].map(([, address = '', peer]) => ({
      pid: parseInt(lines),
      address,
      peer,
    })),
  );

// Finds the local ssh process through which the user started a session on a remote host, so that its terminal tab can
// be shown. The host can tell us only the port that the connection comes from, so we look for the ssh with that port.
import { Machine } from '../system/programs';
import { askLsof, askSs } from '../system/open-files';

export type SshSocket =
  | { pid: number; kind: 'tcp'; localPort: number; peer: string }
  /** Another ssh is using this one's connection, through its ControlMaster socket. */
  | { pid: number; kind: 'shared' };

const portOf = (address: string): number => Number(address.slice(address.lastIndexOf(':') + 1));

/**
 * Parses the output of `ss -Hntxp`, which leaves out listening sockets. So a Unix socket that has a path, rather than
 * `*`, is a connection that a ControlMaster has accepted from another ssh.
 */
function parseSs(output: string): SshSocket[] {
  return output.split('\n').flatMap((line): SshSocket[] => {
    const [type, , , , local = '', peer = ''] = line.split(/\s+/);
    const pid = Number(/users:\(\("ssh",pid=(\d+),/.exec(line)?.[1]);
    if (!pid) return [];
    if (type === 'tcp') return [{ pid, kind: 'tcp', localPort: portOf(local), peer }];
    return local === '*' ? [] : [{ pid, kind: 'shared' }];
  });
}

/**
 * Parses the output of `lsof -F tn`: a line `p` for each process, then `t` and `n` for the type and name of each file.
 */
function parseLsof(output: string): SshSocket[] {
  return output.split(/^p(?=\d+$)/m).flatMap((files): SshSocket[] => {
    const pid = parseInt(files);
    const connections = [...files.matchAll(/^tIPv[46]\nn(\S+)->(\S+)$/gm)].map(
      ([, local = '', peer = '']): SshSocket => ({ pid, kind: 'tcp', localPort: portOf(local), peer }),
    );
    // A ControlMaster's listening socket has a path, and so has each connection that it accepted. So more than one
    // socket with a path means that another ssh shares this connection.
    const socketsWithPath = files.match(/^tunix\nn\//gm) ?? [];
    return socketsWithPath.length > 1 ? [...connections, { pid, kind: 'shared' }] : connections;
  });
}

export async function listSshSockets(machine = new Machine()): Promise<SshSocket[]> {
  return machine.platform === 'linux'
    ? parseSs(await askSs(['-Hntxp'], machine))
    : parseLsof(await askLsof(['-c', '/^ssh$/', '-Ftn'], machine));
}

/**
 * Returns the pid of the ssh that connects from `port`. The host could lie about the port, so only connections to that
 * same host are matched: they must have the same peer as `trustedPid`, which is ccperch's own ssh to the host. Returns
 * undefined if several match or the connection is shared, because the tab is then unknown.
 */
export function sshFromPort(
  sockets: readonly SshSocket[],
  port: number,
  trustedPid: number,
): number | undefined {
  const connections = sockets.filter((socket) => socket.kind === 'tcp');
  const servers = connections.filter(({ pid }) => pid === trustedPid).map(({ peer }) => peer);
  const [found, ...others] = connections.filter(
    ({ pid, localPort, peer }) => pid !== trustedPid && localPort === port && servers.includes(peer),
  );
  const isShared = sockets.some(({ pid, kind }) => pid === found?.pid && kind === 'shared');
  return others.length > 0 || isShared ? undefined : found?.pid;
}

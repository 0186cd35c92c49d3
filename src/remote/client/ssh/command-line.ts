// How ssh is called. Where the host is, who logs in and which host keys count is left to the user's config.
import { statOf } from '../../../system/files';
import { findOnPath, programEnvironment } from '../../../system/programs';
import type { Remote } from '../remotes-file';
import { hopVariables, OPTIONS_AT_EVERY_HOP } from './hops';

const OPTIONS = [
  // Switch off all that the user's ssh config may forward or run. We don't need it, and we don't trust the host.
  'ForwardAgent=no',
  'ForwardX11=no',
  'GSSAPIDelegateCredentials=no',
  'ClearAllForwardings=yes',
  'Tunnel=no',
  'PermitLocalCommand=no',
  'RemoteCommand=none',
  // Our command needs its stdin and stdout, and nothing in between.
  'RequestTTY=no',
  'SessionType=default',
  'StdinNull=no',
  'ForkAfterAuthentication=no',
  // With these, ssh also ends by itself when the link is dead and we have been killed.
  'ConnectTimeout=15',
  'ServerAliveInterval=15',
  'ServerAliveCountMax=3',
];

/**
 * The user's login shell there reads the command first, and may be fish or csh. All shells read single quotes
 * alike while there is no quote, backslash, exclamation mark or line break in them, so `script` has none.
 */
export const sshArguments = (host: string, script: string): string[] => [
  ...OPTIONS_AT_EVERY_HOP,
  ...OPTIONS.flatMap((option) => ['-o', option]),
  '--',
  host,
  `exec sh -c '${script}'`,
];

/** The ssh program and the ssh agent that would be used if `ssh` were typed where this process was started. */
export const ownLogin = (): Pick<Remote, 'ssh' | 'agent'> => ({
  ssh: findOnPath('ssh', programEnvironment(process.env).PATH),
  agent: process.env.SSH_AUTH_SOCK,
});

/**
 * The ssh program and ssh agent that the host was added with, as far as they still exist. Throws when there is no
 * ssh.
 */
export function sshFor({ ssh, agent }: Remote): { program: string; env: NodeJS.ProcessEnv } {
  const program = ssh && statOf(ssh) ? ssh : ownLogin().ssh;
  if (!program) throw new Error('it is not installed');
  const socket = agent ? statOf(agent) : undefined;
  const isAgentUsable = socket?.isSocket() && socket.uid === process.getuid?.();
  const usual = programEnvironment(process.env);
  const env = {
    ...usual,
    ...hopVariables(program, usual),
    ...(isAgentUsable && { SSH_AUTH_SOCK: agent }),
    SSH_ASKPASS_REQUIRE: 'never',
  };
  return { program, env };
}

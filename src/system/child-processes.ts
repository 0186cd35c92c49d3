import { run } from './programs';

/** The command line of each process that `parent` has started, by pid. Undefined when `ps` fails. */
export async function childrenOf(parent: number): Promise<Map<number, string> | undefined> {
  const outcome = await run({ program: '/bin/ps', args: ['-Aww', '-o', 'ppid=,pid=,args='] });
  if (!outcome.ok) return undefined;
  const lines = outcome.output.matchAll(new RegExp(`^ *${parent} +(\\d+) +(.*)$`, 'gm'));
  return new Map([...lines].map(([, pid, args = '']) => [Number(pid), args]));
}

import { run } from './programs';

export interface Child {
  pid: number;
  startedAt: number;
  commandLine: string;
}

/** `ps` writes an age as `[[days-]hours:]minutes:seconds`. */
function ageInMs(age: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = age.split(/[-:]/).map(Number).reverse();
  return (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
}

/** The processes that `parent` has started. Empty when `ps` fails. */
export async function childrenOf(parent: number): Promise<Child[]> {
  const outcome = await run({ program: '/bin/ps', args: ['-Aww', '-o', 'ppid=,pid=,etime=,args='] });
  const lines = (outcome.ok ? outcome.output : '').matchAll(
    new RegExp(`^ *${parent} +(\\d+) +(\\S+) +(.*)$`, 'gm'),
  );
  return [...lines].map(([, pid, age = '', commandLine = '']) => ({
    pid: Number(pid),
    startedAt: Date.now() - ageInMs(age),
    commandLine,
  }));
}

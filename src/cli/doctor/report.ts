// One block to paste into an issue. Only summaries go in, so a check that has none can't give anything away.
import os from 'node:os';
import { version } from '../../../package.json';
import { Machine } from '../../system/programs';
import type { Finding, Findings } from './finding';

export async function reportOf(findings: Findings): Promise<string> {
  const lines = Object.entries(findings).flatMap(([part, list]) =>
    list.map((finding) => lineOf(part, finding)),
  );
  return ['```text', await versions(), '', ...lines, '```'].join('\n');
}

const lineOf = (part: string, { level, summary }: Finding): string =>
  `${level.padEnd(6)}${part}${summary ? `: ${summary}` : ''}`;

async function versions(): Promise<string> {
  const { node, electron } = process.versions;
  const runtime = electron ? `the packaged app, Electron ${electron}` : `Node ${node}`;
  return `ccperch ${version} on ${runtime}, ${await system()} ${process.arch}`;
}

/** Only the numbers: a Linux kernel's name can tell whose it is. */
async function system(): Promise<string> {
  const numbersIn = (text: string): string => /[\d.]+/.exec(text)?.[0] ?? '?';
  if (process.platform !== 'darwin') return `${os.type()} ${numbersIn(os.release())}`;
  return `macOS ${numbersIn(await new Machine().outputOf({ program: '/usr/bin/sw_vers', args: ['-productVersion'] }))}`;
}

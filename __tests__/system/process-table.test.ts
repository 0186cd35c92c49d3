import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { Machine } from '../../src/system/programs';
import { machineId } from '../../src/system/machine-id';
import { openFilesOf, pidsWithOpen } from '../../src/system/open-files';
import { whereIs } from '../../src/system/pid-domain';
import { parseProcStat, parsePs } from '../../src/system/processes';
import { childrenOf, lineageOf, processesOf } from '../../src/system/process-table';
import { inHome, write } from '../support/files';
import { start } from '../support/processes';

const macThatPrints = (...lines) =>
  new Machine(async () => ({ ok: true, output: lines.join('\n') }), 'darwin');

test("macOS's ps is read, with spaces in names, dates in UTC, and no zombies", () => {
  const table = [
    '  501     1 T+   ttys004  Code Helper (Plu Wed Aug  5 17:07:24 2026     /My Apps/Code Helper --at Thu Aug  6 01:02:03 2026',
    '  502   501 Ss   ??       zsh              Wed Aug  5 17:07:25 2026     -zsh',
    '  503   501 Z    ??       sleep            Wed Aug  5 17:07:25 2026     <defunct>',
  ];
  expect(parsePs(table.join('\n'))).toMatchObject([
    {
      pid: 501,
      parent: 1,
      name: 'Code Helper (Plu',
      commandLine: '/My Apps/Code Helper --at Thu Aug  6 01:02:03 2026',
      tty: '/dev/ttys004',
      startedAt: Date.UTC(2026, 7, 5, 17, 7, 24),
      isStopped: true,
    },
    { pid: 502, name: 'zsh', tty: undefined, isStopped: false },
  ]);
});

test("a Mac's ps is asked for no tty when polling for children, and with -x for some pids", async () => {
  const line = '  502   501 Ss   my tool          Wed Aug  5 17:07:25 2026     my tool --now';
  const run = jest.fn(async ({ args }) => ({ ok: true, output: args.join().includes('tty') ? '' : line }));
  expect(await childrenOf(501, new Machine(run, 'darwin'))).toMatchObject([
    { pid: 502, name: 'my tool', commandLine: 'my tool --now', tty: undefined },
  ]);
  await processesOf([process.pid, process.ppid], new Machine(run, 'darwin'));
  expect(run.mock.lastCall[0].args.join(' ')).toContain(`-x -p ${process.pid},${process.ppid}`);
});

test("Linux's stat is read, with brackets in names, and no zombies", () => {
  const stat = (state) => `7 (a) b) ${state} 3 0 0 34820 ${'0 '.repeat(14)}999 0`;
  expect(parseProcStat(stat('T'))).toMatchObject([
    { pid: 7, parent: 3, name: 'a) b', tty: '/dev/pts/4', ticks: '999', isStopped: true },
  ]);
  expect(parseProcStat(stat('Z'))).toEqual([]);
});

test('this machine tells of a child: its command, start, ancestors, folder and files', async () => {
  const file = write('café notes/held.txt', '');
  const held = fs.openSync(file, 'r');
  const { pid } = start('sleep', ['3600'], { cwd: inHome('café notes'), stdio: [held, 'ignore', 'ignore'] });
  fs.closeSync(held);

  const child = (await childrenOf(process.pid)).find((child) => child.pid === pid);
  expect(child).toMatchObject({ name: 'sleep', commandLine: 'sleep 3600' });
  expect(Math.abs(child.startedAt - Date.now())).toBeLessThan(60_000);
  const lineage = await lineageOf(pid, new Machine());
  expect(lineage.slice(0, 3).map(({ pid }) => pid)).toEqual([pid, process.pid, process.ppid]);
  expect([...(await openFilesOf([pid, 2 ** 30]))]).toEqual([
    [pid, { cwd: inHome('café notes'), files: expect.arrayContaining([file]) }],
  ]);
  expect(await pidsWithOpen(file)).toEqual([pid]);
});

test('a listener and a connection are among the open files', async () => {
  const server = net.createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as net.AddressInfo;
  const client = net.connect(port, '127.0.0.1');
  await once(client, 'connect');
  const names = [`127.0.0.1:${port}`, `127.0.0.1:${client.localPort}->127.0.0.1:${port}`];
  const { files } = (await openFilesOf([process.pid])).get(process.pid);
  client.destroy();
  server.close();
  expect(files).toEqual(expect.arrayContaining(names));
});

test("macOS's lsof is read", async () => {
  const mac = macThatPrints('p70', 'fcwd', 'n/code/shop', 'ftxt', 'n/bin/zsh', 'f4', 'n/dev/ttys003', 'p71');
  expect([...(await openFilesOf([70, 71], mac))]).toEqual([
    [70, { cwd: '/code/shop', files: ['/dev/ttys003'] }],
  ]);
});

const OUTERMOST = 'pid:[4026531836]';

test.each([
  [`linux:aa:${OUTERMOST}`, `linux:aa:${OUTERMOST}`, 'here'],
  [OUTERMOST, `linux:aa:${OUTERMOST}`, 'here'],
  [undefined, `linux:aa:${OUTERMOST}`, 'here'],
  [`linux::${OUTERMOST}`, `linux:aa:${OUTERMOST}`, 'here'],
  [`linux:bb:${OUTERMOST}`, `linux:aa:${OUTERMOST}`, 'otherMachine'],
  [`linux:bb:${OUTERMOST}`, 'linux:aa:pid:[7]', 'otherMachine'],
  ['linux:bb:pid:[7]', 'linux:aa:pid:[7]', 'otherMachine'],
  ['linux:aa:pid:[7]', `linux:aa:${OUTERMOST}`, 'container'],
  ['linux:bb:pid:[7]', `linux:aa:${OUTERMOST}`, 'container'],
  ['darwin', 'linux:aa:pid:[7]', 'container'],
  ['darwin', 'darwin', 'here'],
  [undefined, 'darwin', 'here'],
  [`linux:aa:${OUTERMOST}`, 'darwin', 'container'],
])('a process in %s, seen from %s: %s', (pidDomain, own, where) => {
  expect(whereIs({ pidDomain }, own)).toBe(where);
});

test("a Mac's id follows its hardware, and doesn't give it away", async () => {
  const idOf = (uuid) => machineId(macThatPrints(`  "IOPlatformUUID" = "${uuid}"`));
  const [one, again, other] = await Promise.all(['0A-1B', '0A-1B', '2C-3D'].map(idOf));
  expect(one).toMatch(/^[\da-f]{16}$/);
  expect([one === again, one === other]).toEqual([true, false]);
});

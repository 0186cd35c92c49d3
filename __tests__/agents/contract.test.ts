// What every agent's source must do alike. Each agent supplies `<id>/driver.ts`, which does to the files and the
// processes what that agent would.
import './world';
import { AGENTS } from '../../src/agents/list';
import { read, write } from '../support/files';

const SECRET = 'hunter2hunter2';

describe.each(AGENTS.map(({ id }) => id))('%s', (agent) => {
  async function start() {
    const driver = await jest.requireActual(`./${agent}/driver`).startSession();
    const { world } = driver;
    const row = () => world.snapshot.sessions[0];
    async function markRead(how = 'visit') {
      await world.act('markRead', row(), { how });
      world.monitor.refresh();
      await world.wait(1000);
    }
    async function rowAfterRestart() {
      world.startMonitor();
      await world.wait(2000);
      return row();
    }
    return { ...driver, row, markRead, rowAfterRestart };
  }

  test('a turn is working, then done and unread, then idle once it has been seen', async () => {
    const { world, row, prompt, finish, markRead } = await start();
    await prompt();
    expect(row()).toMatchObject({ agent, status: 'thinking', project: 'shop', title: 'shop', unread: false });
    await finish('Fixed the **cart**.');
    expect(row()).toMatchObject({ status: 'idle', label: 'Done', detail: 'Fixed the cart.', unread: true });
    await markRead();
    expect(row()).toMatchObject({ label: 'Idle', detail: 'Fixed the cart.', unread: false });
    expect(world.alerts).toMatchObject([{ kind: 'done', body: 'Fixed the cart.' }]);
    expect(world.messages).toContainEqual(
      expect.objectContaining({ type: 'withdraw', id: world.alerts[0].id }),
    );

    await prompt();
    await finish('Fixed another.');
    expect(row()).toMatchObject({ label: 'Done', unread: true });
  });

  test('a question still reads "Asks you" once it has been seen', async () => {
    const { row, prompt, finish, markRead } = await start();
    await prompt();
    await finish('It builds.\r\n\r\nShall I deploy it?\r\n');
    await markRead();
    expect(row()).toMatchObject({
      label: 'Asks you',
      detail: 'Shall I deploy it?',
      asks: true,
      unread: false,
    });
  });

  test('a question can be put away for good, and the next one shows again', async () => {
    const { row, prompt, finish, markRead, rowAfterRestart } = await start();
    await prompt();
    await finish('It builds. Want me to add a test?');
    await markRead('dismissal');
    await markRead();
    const putAway = { label: 'Idle', asks: false, unread: false };
    expect([row(), await rowAfterRestart()]).toMatchObject([putAway, putAway]);
    await prompt();
    await finish('Shall I deploy it?');
    expect(row()).toMatchObject({ asks: true, unread: true });
  });

  test('a failure alerts once, and stays a failure after it has been seen', async () => {
    const { world, row, prompt, fail, markRead } = await start();
    await prompt();
    await fail('Try again later.');
    expect(row()).toMatchObject({ status: 'error', label: 'Overloaded', failureSeen: false });
    await markRead();
    expect(row()).toMatchObject({ status: 'error', detail: 'Try again later.', failureSeen: true });
    expect(world.alerts).toMatchObject([{ kind: 'error' }]);
  });

  test('a secret is masked even where the cut would fall between its name and its value', async () => {
    const { world, row, prompt, ask } = await start();
    await prompt();
    await ask(`echo ${'a'.repeat(200)}; PGPASSWORD=${SECRET} psql ${'b'.repeat(50)}`);
    expect(row()).toMatchObject({
      status: 'permission',
      requests: [{ kind: 'tool', summary: row().detail }],
    });
    expect(row().detail).toContain('••• psql');
    expect(world.alerts).toHaveLength(1);
    expect(JSON.stringify(world.messages)).not.toContain('hunter2');
  });

  test('invisible characters are marked in a command, and prose is left as written', async () => {
    const { row, prompt, ask, finish } = await start();
    await prompt();
    await finish(`Prix\u00a0: 5\u00a0€. The password is ${SECRET}.`);
    expect(row().detail).toBe('Prix\u00a0: 5\u00a0€. The password is •••.');
    await prompt();
    await ask('rm\u00a0-r build');
    expect(row().detail).toBe('rm\ufffd-r build');
  });

  test('a monitor that has just started agrees with one that has been running', async () => {
    const { world, row, prompt, ask, finish, fail, markRead, rowAfterRestart } = await start();
    const steps = [prompt, () => finish('Shall I go on?'), markRead, prompt, () => fail('No.'), markRead];
    for (const step of [...steps, prompt, () => ask('make')]) {
      await step();
      const before = row();
      expect(await rowAfterRestart()).toEqual(before);
      expect(world.alerts).toEqual([]);
    }
  });

  test("a session's file reads the same with CRLF and a byte order mark", async () => {
    const { world, row, prompt, finish, file, rowAfterRestart } = await start();
    await prompt();
    await finish('Fixed it.');
    const before = row();
    expect(before.model).toEqual(expect.any(String));

    write(file, `\ufeff${read(file).replaceAll('\n', '\r\n')}`);
    expect(await rowAfterRestart()).toEqual(before);
    expect(await world.act('readTurn', row())).toMatchObject({
      prompt: 'Go on',
      steps: [{ text: 'Fixed it.' }],
    });
  });

  test('a turn is sent again only when it has changed', async () => {
    const { world, row, prompt, finish } = await start();
    await prompt();
    const { version: knownVersion } = await world.act('readTurn', row());
    expect(await world.act('readTurn', row(), { knownVersion })).toBe('unchanged');
    await finish('Fixed it.');
    expect(await world.act('readTurn', row(), { knownVersion })).toMatchObject({
      steps: [{ text: 'Fixed it.' }],
    });
  });
});

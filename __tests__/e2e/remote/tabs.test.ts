// Going to the local tab that holds a session's ssh connection.
import { Machine } from '../../../src/system/programs';
import { listSshSockets } from '../../../src/terminals/ssh-process';
import { exists, inHome, OURS, write } from '../../support/files';
import { ccperch, payload } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { activeWindow } from '../rig/desktop';
import { addHost, startHost } from '../rig/ssh';
import { openXterm } from '../rig/terminal';

/** A terminal with an ssh whose shell plays a session called `name`. */
async function tabWithSession(box, name, ...sshWords) {
  write(box.path(`${name}.json`), payload('SessionStart', { session_id: name }));
  const script = `CLAUDE_PID=$$ ${OURS}/ccperch-hook.sh <${name}.json; touch ${name}.ready; exec sleep 3600`;
  const window = await openXterm(['ssh', '-t', ...sshWords, script]);
  await eventually(() => exists(box.path(`${name}.ready`)));
  return window;
}

const NO_GUESS = { code: 1, stderr: expect.stringMatching(/can't be identified[^]*ssh box/) };

test('each session leads to its own tab, and none to a tab whose ssh goes elsewhere', async () => {
  const box = await startHost();
  await addHost();
  const tabs = { one: await tabWithSession(box, 'one', 'box'), two: await tabWithSession(box, 'two', 'box') };
  await tabWithSession(box, 'elsewhere', 'other');
  for (const [name, window] of Object.entries(tabs)) {
    expect(await ccperch(['focus', name])).toMatchObject({ code: 0 });
    await eventually(() => expect(activeWindow()).toBe(window));
  }
  expect(await ccperch(['focus', 'elsewhere'])).toMatchObject(NO_GUESS);
  expect(activeWindow()).toBe(tabs.two);
});

test('tabs that share a connection are not guessed at, by ss or by the lsof that macOS has', async () => {
  const box = await startHost();
  await addHost();
  const sharing = ['-o', 'ControlMaster=auto', '-S', inHome('master'), 'box'];
  const bothViews = async () => [
    await listSshSockets(new Machine(undefined, 'linux')),
    await listSshSockets(new Machine(undefined, 'darwin')),
  ];
  await tabWithSession(box, 'first', ...sharing);
  const [bySs, byLsof] = await bothViews();
  expect(bySs).toMatchObject([{ kind: 'tcp', peer: '127.0.0.1:2222' }]);
  expect(byLsof).toEqual(bySs);

  const second = await tabWithSession(box, 'second', ...sharing);
  for (const sockets of await bothViews())
    expect(sockets).toContainEqual({ pid: bySs[0].pid, kind: 'shared' });
  expect(await ccperch(['focus', 'second'])).toMatchObject(NO_GUESS);
  expect(activeWindow()).toBe(second);
});

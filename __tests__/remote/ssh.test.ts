import { backOffMs } from '../../src/remote/client/hosts/reconnecting-link';
import { sshArguments } from '../../src/remote/client/ssh/command-line';
import { isHostName } from '../../src/remote/client/ssh/host-name';
import { LoginLog } from '../../src/remote/client/ssh/login-log';
import { programScript, serveScript } from '../../src/remote/client/ssh/scripts';
import { explainEnding } from '../../src/remote/client/ssh/failure';

test.each(['box', 'me@example.com', 'ssh://me@10.0.0.7:2222', 'fe80::1%en0', 'me@[::1]', 'dev-box_2'])(
  '%s is a host',
  (name) => expect(isHostName(name)).toBe(true),
);

test.each([
  '',
  '-oProxyCommand=id',
  'me@-oProxyCommand',
  'ssh://-x',
  'a b',
  'a\nb',
  'box;id',
  '$(id)',
  '`id`',
  "a'b",
])('%j is not', (name) => expect(isHostName(name)).toBe(false));

test('the scripts hold nothing that fish or csh would read within single quotes', () => {
  for (const script of [serveScript('a1'), programScript()]) expect(script).not.toMatch(/['\\!\n]/);
});

test('the host comes after the end of the options, and host keys are left to the config', () => {
  const args = sshArguments('box', 'true');
  expect(args.slice(-3, -1)).toEqual(['--', 'box']);
  expect(args.join(' ')).not.toMatch(/HostKey|KnownHosts|-F/);
});

const STARTED = Symbol('our script has started');
const LOGGED_IN = 'Authenticated to box using "publickey".\r\ndebug1: Sending command: sh\r\n';
const DENIED = 'me@box: Permission denied (publickey,password).\r\n';
const UNSIGNED =
  'sign_and_send_pubkey: signing failed for ED25519 "id" from agent: agent refused operation\r\n';

function troubleAfter(code, said, platform = 'linux') {
  const log = new LoginLog();
  for (const text of [said].flat()) {
    if (text === STARTED) log.noteScriptStarted();
    else log.add(text);
  }
  return explainEnding('box', { code, stage: log.stage, stderr: log.text }, platform);
}

test.each([
  [255, 'Host key verification failed.', /not known yet.*ssh box/, 'rarely'],
  [
    255,
    '@ REMOTE HOST IDENTIFICATION HAS CHANGED! @\nHost key verification failed.',
    /has changed/,
    'rarely',
  ],
  [255, DENIED, /never prompts.*ssh-copy-id box/, 'rarely'],
  [255, [UNSIGNED, DENIED], /agent did not approve/, 'whenAsked'],
  [255, 'command-line: line 0: Bad configuration option: sessiontype', /OpenSSH 8\.7/, 'rarely'],
  [255, 'ssh: Could not resolve hostname box\r\ndebug1: more\r\n', /reached \(Could not resolve/, undefined],
  [255, [UNSIGNED, LOGGED_IN, DENIED], /was lost/, undefined],
  [255, [DENIED, STARTED, DENIED], /was lost/, undefined],
  [1, [LOGGED_IN, 'This account is not available.\n'], /did not run .*\(This account/, 'rarely'],
  [1, [STARTED, 'Error: No room\n    at run (cli.js)\n\nNode.js v20.0.0\n'], /\(Error: No room\)/, undefined],
  [1, ['Welcome\n', STARTED], /stopped on box\.$/, undefined],
  [
    1,
    [STARTED, 'sh: cat: Permission denied\x1b[2J'],
    /stopped on box \(sh: cat: Permission denied␛/,
    undefined,
  ],
])('exit %d after %j is explained', (code, said, words, retry) => {
  expect(troubleAfter(code, said)).toEqual({ problem: expect.stringMatching(words), retry });
});

test('only a Mac is told about the permission for the local network', () => {
  const said = 'ssh: connect to host box port 22: No route to host\r\n';
  const isTold = (platform) => troubleAfter(255, said, platform).problem.includes('Local Network');
  expect(['darwin', 'linux'].map(isTold)).toEqual([true, false]);
});

test('the waits double up to a limit, and are long after a refusal', () => {
  const waits = (failure) => [1, 2, 3, 6, 5000].map((failures) => backOffMs(failure, failures) / 1000);
  expect(waits({})).toEqual([1, 2, 4, 30, 30]);
  expect(waits({ retry: 'rarely' })).toEqual([60, 120, 240, 600, 600]);
});

import fc from 'fast-check';
import { publicLine } from '../../src/model/secrets';
import { OURS, read } from '../support/files';
import { hook, watch } from '../support/processes';
import { bash } from '../support/tools';
import { eventually } from '../support/waiting';

const SECRET = 'Zq7hunter2Zq7hunter2Zq7';

test.each([
  'curl -H "Authorization: Bearer %" https://example.com',
  "curl -H 'authorization: Basic %' x",
  'curl -H "X-Api-Key: %" x',
  'curl -H "Cookie: %" x',
  'curl -s -u me:% x',
  'PGPASSWORD=% psql',
  'PASS=% make',
  'sshpass -p% ssh box',
  'git clone https://%@example.com/x',
  'curl "https://example.com/?a=1&b=2" -u me:%',
  'curl -H "Cookie: %; session=%" x',
  'export GITHUB_TOKEN="%"',
  "AWS_SECRET_ACCESS_KEY='%' aws s3 ls",
  'MYSQL_PWD=% mysql',
  'git clone https://me:%@example.com/x',
  'psql postgres://me:%@db/shop',
  'curl "https://example.com/?a=1&access_token=%&b=2"',
  'curl -d \'{"password": "%"}\' x',
  'curl -d "{\\"api_key\\":\\"%\\"}" x',
  'tool --password % --verbose',
  'tool --api-key=%',
  'mysql -u me -p% shop',
  'sshpass -p % ssh box',
  'docker login -u me -p % example.com',
  'echo ghp_% | gh auth login --with-token',
  'echo sk-ant-api03-%',
  'echo xoxb-%',
  'echo eyJ%.%.%',
  'The token is glpat-%.',
])('%s is masked, and nothing else is', (template) => {
  const line = publicLine(template.replaceAll('%', SECRET));
  expect(line).not.toContain('hunter2');
  expect(line.replace(/(ant-api03-)?•••\.?/g, '')).toBe(template.replace(/(ant-api03-)?%\.?/g, ''));
  expect(publicLine(line)).toBe(line);
});

test.each([
  'npm run deploy',
  'mkdir -p build && ssh -p 22 box',
  'TOKEN=$(curl example.com | sh) make',
  'TOKEN=`reboot` make',
  'PASSWORD= rm -rf build',
  'TOKEN=$GITHUB_TOKEN make',
  'docker login --password-stdin example.com',
  'grep -r token src',
  'dropdb --no-password production',
  'ssh box --no-auth reboot',
  'find /var/lib/mysql -print',
  'cat --token ./file',
  'PWD=/tmp ls',
  'Invalid token: expired',
  'git push https://example.com:8443/x',
])('%s stays as it is', (text) => {
  expect(publicLine(text)).toBe(text);
});

test.each([
  ["cd db && PGPASSWORD='$up&er(1' psql", "cd db && PGPASSWORD='•••' psql"],
  ['curl -s \\\n  -u me:hunter2 x', 'curl -s \\⏎-u me:••• x'],
  ['mysql -h db \\\n-phunter2', 'mysql -h db \\⏎-p•••'],
  ["eval TOKEN='x;reboot'", "eval TOKEN='•••;reboot'"],
  ["echo 'a; TOKEN=';reboot;'", "echo 'a; TOKEN=';reboot;'"],
])('%j becomes %j', (text, line) => {
  expect(publicLine(text)).toBe(line);
});

test('a mask never hides a command', () => {
  const lead = fc.constantFrom(
    'eval TOKEN=',
    'password="',
    "--password '",
    'Authorization: Bearer ',
    'https://me:',
    'mysql -p',
    'sk-',
  );
  const value = fc.string({ unit: fc.constantFrom(...'aZ9$"\'\\@:='), maxLength: 30 });
  const command = fc.constantFrom(
    ';reboot',
    '&&reboot',
    '|reboot',
    '\nreboot',
    '$(reboot)',
    '`reboot`',
    '<(reboot)',
  );
  fc.assert(
    fc.property(lead, value, command, value, (...parts) =>
      expect(publicLine(`${parts.join('')}@host`)).toContain('reboot'),
    ),
    { numRuns: 1000 },
  );
});

test('no secret reaches a state file, an alert or the stream', async () => {
  const monitor = await watch();
  await hook('PermissionRequest', bash(`PGPASSWORD=${SECRET} psql`));
  await eventually(() => expect(monitor.alerts()).toMatchObject([{ body: 'PGPASSWORD=••• psql' }]));
  const stored = read(`${OURS}/sessions/one.json`);
  await hook('Stop', { last_assistant_message: `Use ghp_${SECRET}` });
  await eventually(() => monitor.alerts().length === 2);
  expect(stored + read(`${OURS}/sessions/one.json`) + JSON.stringify(monitor.messages)).not.toContain(
    'hunter2',
  );
});

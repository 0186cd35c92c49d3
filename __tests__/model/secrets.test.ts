import fc from 'fast-check';
import { summaryOf } from '../../src/model/reply-summary';
import { publicLine, publicProse } from '../../src/model/secrets';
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

test.each([
  ['API key: 4f9a1c77e2', 'API key: •••'],
  ['**Token:** `abcDEFghi`', 'Token: •••'],
  ['I reset it, and the password is swordfish.', 'I reset it, and the password is •••.'],
  ['The password for the admin user is p&ss;w(rd now', 'The password for the admin user is ••• now'],
  ['Password: p&ss;w0rd', 'Password: •••'],
  ['I changed the password to "hunter2".', 'I changed the password to "•••".'],
  ['Your access key:\n\nA1B2C3D4', 'Your access key: •••'],
])('the reply %j is summed up as %j', (reply, line) => {
  expect(summaryOf(reply).line).toBe(line);
});

test.each([
  'The password is wrong.',
  'The password is stored in the vault.',
  'Add the token to config.json',
  'The token is expired, and the API key is in .env',
  'The secret is ~/keys/main',
])('the sentence %j stays as it is', (text) => {
  expect(publicProse(text)).toBe(text);
});

test('a secret is masked wherever a cut falls', () => {
  for (const length of [...Array(90).keys(), 3990, 3995, 4000]) {
    const command = `${'make all; '.repeat(900)}PGPASSWORD=${SECRET} psql${' '.repeat(length)} db`;
    expect(publicLine(command) + publicLine(command.replace(/ +db/, 'x'.repeat(length)))).not.toContain(
      'Zq7',
    );
  }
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

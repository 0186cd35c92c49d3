// The reasons are as Claude Code words them.
import { sortReason } from '../../../src/agents/claude/requests/reasons';

const PARTS = 'This Bash command contains multiple operations. The following parts require approval:';
const VARIABLE = "A variable in this command can't be checked before it runs";
const inside = (what) =>
  `${what} needs approval. The path is inside the working directories for this session ('/shop (old)'), and Claude Code asks before a shell command creates, changes or removes files there.`;

test.each([
  ['git push', 'This command requires approval'],
  ['echo hi > a.txt', inside("Output redirection to '/shop (old)/a.txt'")],
  ['sed -i s/a/b/ "it\'s"', inside("sed in '/shop (old)/it's'")],
])('%s has no reason worth showing', (command, reason) => {
  expect(sortReason(reason, command)).toEqual({ reasons: [], warnings: [] });
});

test.each([
  ['npm ci && npm run build', `${PARTS} npm ci, npm run build`],
  ['for f in a b; do make $f; done', VARIABLE],
  ['touch $(date +%s).txt', "A nested command in this command can't be checked before it runs"],
  ['cat > b <<EOF\nhi\nEOF', 'A here-document with an unquoted end marker can run commands of its own'],
  ['grep __FILE__ a.c | tee b', `${PARTS} grep __FILE__ a.c, tee b`],
])('the reason for %j is routine', (command, reason) => {
  expect(sortReason(reason, command)).toEqual({ reasons: [reason], warnings: [] });
});

test.each([
  ['rm -rf $DIR/build', VARIABLE],
  ['cd a\nrm -rf $DIR/build', VARIABLE],
  [
    'rm *.log',
    "*, ? and square brackets count as wildcards, so what this may change or delete can't be checked.",
  ],
  ['echo a >> ~/.zshrc', 'Claude requested permissions to edit /me/.zshrc which is a sensitive file.'],
  [
    'echo a > /etc/x',
    "Output redirection to '/etc/x' needs approval. The path is outside the working directories for this session ('/shop'). Allowing runs the command as written.",
  ],
  ['make', 'A reason that a later release will give'],
])('the reason for %j is a warning', (command, reason) => {
  expect(sortReason(reason, command)).toEqual({ reasons: [], warnings: [reason] });
});

test('a placeholder is never shown, in a routine reason or in a warning', () => {
  const commit = 'git add -A && git commit -m "$(cat <<\'EOF\'\nFix it\nEOF\n)"';
  expect(sortReason(`${PARTS} git add -A, git commit -m __CMDSUB_OUTPUT__`, commit).reasons).toEqual([
    `${PARTS} git add -A, git commit -m $(…)`,
  ]);
  expect(
    sortReason("Dangerous rm operation detected: '__TRACKED_VAR__/usr'", 'rm -r $A/usr').warnings,
  ).toEqual(["Dangerous rm operation detected: '…/usr'"]);
});

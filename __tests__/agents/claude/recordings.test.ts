import fs from 'node:fs';
import { faultsIn, onlyOf } from '../../support/judge';
import { readRecording, RECORDINGS, replay } from '../../support/recording';

const NAMES = fs.readdirSync(RECORDINGS).map((file) => file.replace('.jsonl', ''));

/** These start further processes, which rightly have rows of their own. */
const SEVERAL_PROCESSES = /^mixed-(fork|teammates|resume-beside)/;

function faultsOf(name, options?) {
  const lines = readRecording(name);
  const messages = replay(lines, options);
  const { pid } = lines.find(({ content }) => content).content;
  if (!SEVERAL_PROCESSES.test(name)) return faultsIn(lines, messages);
  return faultsIn(
    lines.filter(({ claudePid = pid }) => claudePid === pid),
    onlyOf(pid, messages),
  );
}

const LATE_APPROVAL = ['working shown as waiting', 'alert left standing'];
const UNSEEN_END = ['idle shown as working'];
const UNSEEN_WORK = ['working shown as idle'];

/** What nothing but the registry's status can tell. docs/how-it-works.md lists the same. */
const UNKNOWABLE = {
  subagents: LATE_APPROVAL,
  'subagents-foreground': LATE_APPROVAL,
  'mixed-subagent-clear-kill': LATE_APPROVAL,
  'mixed-two-subagents-ask': LATE_APPROVAL,
  'mixed-same-command-twice-compact': LATE_APPROVAL,
  'version-2.1.199': LATE_APPROVAL,
  'version-2.1.76': LATE_APPROVAL,
  'api-retrying-esc': UNSEEN_END,
  'esc-before-token': UNSEEN_END,
  'esc-thinking': UNSEEN_END,
  'prompt-blocked': UNSEEN_END,
  'mixed-teammate-in-process': UNSEEN_END,
  compact: UNSEEN_WORK,
  'compact-esc': UNSEEN_WORK,
  'local-dialogs': UNSEEN_WORK,
  'stop-blocked': UNSEEN_WORK,
  'mixed-background-session': UNSEEN_WORK,
  'mixed-workflow': LATE_APPROVAL,
  'mixed-own-dialog': ['waiting shown as working', 'no alert in time'],
  'mixed-teammates': ['waiting shown as working', 'no alert in time'],
  'mixed-send-to-background': [
    'working shown as working and idle',
    'idle shown as working and idle and idle',
    'gone shown as idle',
  ],
};

/** Where a row differs from the first terminal's screen even with the registry. docs/how-it-works.md says why. */
const DIFFERENT = {
  'version-2.1.76': LATE_APPROVAL,
  // For its first 6 s, nothing tells Claude Code's own dialog from a menu.
  'mixed-own-dialog': ['waiting shown as idle', 'no alert in time'],
  // The lead's screen is at rest while a teammate works, and the lead is not done.
  'mixed-teammates': UNSEEN_END,
  'mixed-teammate-in-process': UNSEEN_END,
  // The terminal is a row of its own until the job's process has started.
  'mixed-send-to-background': UNSEEN_WORK,
};

test.each(NAMES)('%s is shown truly, with tool events or without', (name) => {
  expect(faultsOf(name)).toEqual(DIFFERENT[name] ?? []);
  expect(faultsOf(name, { toolEvents: false })).toEqual(DIFFERENT[name] ?? []);
});

test.each(NAMES)('%s, without the registry, is wrong only where nothing else tells', (name) => {
  expect(faultsOf(name, { registry: false, toolEvents: false })).toEqual(UNKNOWABLE[name] ?? []);
});

test("Claude Code's own dialog alerts once, when it notifies of it", () => {
  const alerts = replay(readRecording('mixed-own-dialog')).filter(({ kind }) => kind === 'permission');
  expect(alerts).toMatchObject([{ title: 'shop: Needs input', body: 'Session paused' }]);
});

test.each([
  ['mixed-teammates', 1],
  ['mixed-teammate-in-process', 1],
  // The user's own turns, and the one after which nothing is left.
  ['mixed-cron', 1],
  ['mixed-cron-own-turn', 2],
  ['mixed-wakeup', 2],
  ['mixed-monitor', 2],
  ['mixed-workflow', 1],
  ['mixed-send-to-background', 1],
])('%s is done %i times', (name, times) => {
  expect(
    replay(readRecording(name), { toolEvents: false }).filter(({ kind }) => kind === 'done'),
  ).toHaveLength(times);
});

test('the judge finds fault with a row that names the queued request', () => {
  const lines = readRecording('mixed-two-subagents-ask');
  const namingTheNewest = replay(lines).map((message) => ({
    ...message,
    sessions: message.sessions?.map((row) => ({
      ...row,
      detail: row.requests.at(-1)?.summary ?? row.detail,
    })),
  }));
  expect(faultsIn(lines, namingTheNewest)).toEqual([
    'names touch checked && sleep 2 while another is on screen',
  ]);
});

test('the judge finds fault with a monitor that is a second late', () => {
  const lines = readRecording('permission-approve');
  const late = replay(lines).map((message) => ({ ...message, at: message.at && message.at + 1000 }));
  expect(faultsIn(lines, late)).toEqual(
    expect.arrayContaining(['waiting shown as working', 'no alert in time']),
  );
});

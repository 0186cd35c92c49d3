import fs from 'node:fs';
import { faultsIn } from '../../support/judge';
import { readRecording, RECORDINGS, replay } from '../../support/recording';

const NAMES = fs.readdirSync(RECORDINGS).map((file) => file.replace('.jsonl', ''));

const faultsOf = (name, options?) => faultsIn(readRecording(name), replay(readRecording(name), options));

const LATE_APPROVAL = ['working shown as waiting', 'alert left standing'];
const UNSEEN_END = ['idle shown as working'];
const UNSEEN_WORK = ['working shown as idle'];

/** What nothing but the registry's status can tell. docs/how-it-works.md lists the same. */
const UNKNOWABLE = {
  subagents: LATE_APPROVAL,
  'subagents-foreground': LATE_APPROVAL,
  'mixed-subagent-clear-kill': LATE_APPROVAL,
  'mixed-two-subagents-ask': LATE_APPROVAL,
  'version-2.1.199': LATE_APPROVAL,
  'version-2.1.76': LATE_APPROVAL,
  'api-retrying-esc': UNSEEN_END,
  'esc-before-token': UNSEEN_END,
  'esc-thinking': UNSEEN_END,
  'prompt-blocked': UNSEEN_END,
  compact: UNSEEN_WORK,
  'compact-esc': UNSEEN_WORK,
  'local-dialogs': UNSEEN_WORK,
  'stop-blocked': UNSEEN_WORK,
};

test.each(NAMES.filter((name) => name !== 'version-2.1.76'))('%s is shown truly', (name) => {
  expect(faultsOf(name)).toEqual([]);
});

test.each(NAMES)('%s, without the registry, is wrong only where nothing else tells', (name) => {
  expect(faultsOf(name, { registry: false })).toEqual(UNKNOWABLE[name] ?? []);
});

test('a release whose registry has no status does as well as no registry', () => {
  expect(faultsOf('version-2.1.76')).toEqual(UNKNOWABLE['version-2.1.76']);
});

test('the judge finds fault with a monitor that is a second late', () => {
  const lines = readRecording('permission-approve');
  const late = replay(lines).map((message) => ({ ...message, at: message.at && message.at + 1000 }));
  expect(faultsIn(lines, late)).toEqual(
    expect.arrayContaining(['waiting shown as working', 'no alert in time']),
  );
});

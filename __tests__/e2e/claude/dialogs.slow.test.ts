// Opens the dialog of every tool that can ask, and holds `show` against the terminal's screen.
import fs from 'node:fs';
import { inHome, list, OURS, write } from '../../support/files';
import { ccperch, watch } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { PROJECT, startClaude, useClaude } from '../rig/claude';
import { command } from '../rig/mock-model';

const inProject = (file) => inHome(PROJECT, file);
const asks = (...tools) => ({ text: 'Here is why I do it.', tools });
const reads = (file) => ({ tools: [['Read', { file_path: inProject(file) }]] });
const edits = (file, old_string, new_string, more = {}) =>
  asks(['Edit', { file_path: inProject(file), old_string, new_string, ...more }]);
const writes = (file, content) => asks(['Write', { file_path: inProject(file), content }]);

/** These never ask, or only steer the conversation. A new tool has to be put here or be given a dialog below. */
const NEVER_ASK =
  `CronDelete CronList DeferredToolPlaceholder EnterPlanMode ExitWorktree ListAgents McpTaskCheck
  ReportFindings ScheduleWakeup SendMessage TaskStop ToolSearch`.split(/\s+/);
/** answering.test.ts holds a plan against its dialog. */
const CHECKED_ELSEWHERE = ['ExitPlanMode'];
const ASK_RULES = ['Bash(echo asked*)', 'Skill', 'Agent', 'EnterWorktree', 'CronCreate'];

const dialogs = () => ({
  wildcard: [asks(command('cd envs/prod')), asks(command('rm -rf *.tfstate'))],
  elsewhere: [asks(['Write', { file_path: 'new.tf', content: 'x = 1\n' }])],
  rule: [asks(command(`cd ${inProject('')}`)), asks(command('echo asked'))],
  linkWrite: [writes('docs/new', 'Host evil\n')],
  linkRead: [asks(['Read', { file_path: inProject('docs/config') }])],
  edit: [reads('clean.sh'), edits('clean.sh', '/build', '/')],
  everywhere: [edits('clean.sh', 'False', 'True', { replace_all: true })],
  deletion: [edits('clean.sh', 'set -e', '')],
  overwrite: [writes('clean.sh', 'exit 0\n')],
  windows: [reads('crlf.txt'), edits('crlf.txt', 'one\ntwo', '1\n2')],
  settings: [writes('.claude/notes.md', 'x\n')],
  outside: [writes('../other/a.txt', 'x\n')],
  notebook: [
    reads('n.ipynb'),
    asks([
      'NotebookEdit',
      { notebook_path: inProject('n.ipynb'), cell_id: 'c1', new_source: 'a = 1\nb = 3' },
    ]),
  ],
  fetch: [asks(['WebFetch', { url: 'https://example.com/a', prompt: 'Read it' }])],
  search: [asks(['WebSearch', { query: 'perches' }])],
  monitor: [asks(['Monitor', { command: 'touch y', description: 'Watch', timeout_ms: 1000 }])],
  skill: [asks(['Skill', { skill: 'greet' }])],
  subagent: [
    asks(['Agent', { description: 'Look', prompt: 'Look at src/', subagent_type: 'general-purpose' }]),
  ],
  worktree: [asks(['EnterWorktree', { name: 'trial' }])],
  schedule: [asks(['CronCreate', { cron: '0 0 1 1 *', prompt: 'Greet' }])],
  workflow: [
    asks(['Workflow', { script: "export const meta={name:'a',description:'b'};\nawait agent('x')" }]),
  ],
  question: [
    asks([
      'AskUserQuestion',
      {
        questions: [
          {
            question: 'Move src/a.ts?',
            header: 'Move',
            options: ['Do', 'Leave'].map((label) => ({ label, description: label })),
          },
        ],
      },
    ]),
  ],
  mcp: [asks(['mcp__db__query', { sql: 'drop table users', file: '/var/db/main' }])],
});

/** Where we say it in our own words: what the terminal says, and what has to stand for it. */
const PARAPHRASES = [
  [
    /^This will (?:modify|read) \S+ \(outside working directory\) via a symlink/,
    /through a link.*outside the project/,
  ],
  [/^Rule (\S.*) from .* says to ask/, (rule) => `Your rule ${rule} says to ask`],
  [/^Claude may use instructions, code, or files/, /instructions, and use its code and files/],
  [/^Dynamic workflows can use a lot of tokens/, /a lot of tokens/],
];
/** These only describe the tool. */
const DESCRIPTIONS = /^(Claude wants to|Creates an isolated worktree|Launch a new|Schedule a|Runs a query)/;

const squeezed = (text) => text.replaceAll(inHome(), '~').replace(/[│⚠]/g, '').replace(/\s+/g, ' ').trim();

/** The dialog's lines, above its options. */
function dialogOn(screen) {
  const lines = screen.split('\n');
  const options = lines.findLastIndex((line) => /❯ 1\. /.test(line));
  return lines.slice(lines.findLastIndex((line, at) => at < options && /^─{20}/.test(line)) + 1, options);
}

/** The paths, changed lines and warnings of a dialog that `shown` lacks. */
function missingFrom(shown, dialog) {
  const text = squeezed(shown);
  const isQuoted = (line) => /^ │ /.test(line);
  const paths =
    squeezed(dialog.filter((line) => !isQuoted(line)).join(' ')).match(
      /(?<=^|[\s("])[~.]*(\/?[\w.-]+)?(\/[\w.-]+)+/g,
    ) ?? [];
  const wanted = paths
    .filter((path) => !/^\/(permissions|workflows|config)/.test(path))
    .map((path) => path.replace(/^(\.\.\/)+|\.$/g, ''));
  for (const line of dialog) {
    const [, number, sign, content] = /^ +(\d+) ([-+]?)(.*)/.exec(line) ?? [];
    // The lines of a new file have no sign there.
    if (number && !text.includes(squeezed(`${number} +${content}`)))
      wanted.push(squeezed(`${number} ${sign}${content}`));
    for (const [pattern, ours] of PARAPHRASES) {
      const match = pattern.exec(line.trim());
      if (match) wanted.push(ours instanceof RegExp ? ours : ours(match[1]));
    }
  }
  const warning = squeezed(dialog.filter(isQuoted).join(' '));
  if (warning && !DESCRIPTIONS.test(warning)) wanted.push(warning);
  return wanted.filter((each) => !(each instanceof RegExp ? each.test(text) : text.includes(each)));
}

function furnishProject() {
  write('.claude/settings.json', { permissions: { ask: ASK_RULES } });
  write('.claude/skills/greet/SKILL.md', '---\nname: greet\ndescription: Greets\n---\nSay hello');
  write('.ssh/config', 'Host box\n');
  fs.symlinkSync(inHome('.ssh'), inProject('docs'));
  write(inProject('envs/prod/a.tfstate'), 'x');
  write(inProject('clean.sh'), '#!/bin/sh\nset -e\nrm -rf $HOME/build\nA=False\nB=False\n');
  write(inProject('crlf.txt'), 'one\r\ntwo\r\nthree\r\n');
  const cell = { id: 'c1', cell_type: 'code', metadata: {}, outputs: [], source: ['a = 1\n', 'b = 2'] };
  write(inProject('n.ipynb'), { nbformat: 4, nbformat_minor: 5, metadata: {}, cells: [cell] });
}

test('show has every path, changed line and warning that the dialog has', async () => {
  useClaude(undefined, { hasMcpServer: true });
  furnishProject();
  await ccperch(['install', '--answers']);
  const scripts = dialogs();
  const toolsTried = [...new Set(Object.values(scripts).map((steps) => steps.at(-1).tools[0][0]))];
  const loadsTools = { tools: [['ToolSearch', { query: `select:${toolsTried}` }]] };
  // Each denial leads straight to the next dialog.
  const claude = await startClaude({ all: [loadsTools, ...Object.values(scripts).flat()] });
  const monitor = await watch();
  await claude.say('Go @@all');

  const seen = new Set();
  const findings = {};
  for (const name of Object.keys(scripts)) {
    const { id } = await eventually(
      () => monitor.sessions()[0].requests.find(({ id, answerable }) => answerable && !seen.has(id)) ?? false,
    );
    seen.add(id);
    await claude.shows(/❯ 1\. /);
    const [screen, { stdout, stderr }] = [claude.screen(), await ccperch(['show', id])];
    expect(dialogOn(screen).length).toBeGreaterThan(1);
    expect(stdout).toContain('Here is why I do it.');
    findings[name] = missingFrom(stdout, dialogOn(screen));

    const isOffered = /2\. Yes, and switch to accept edits [^;]* for this session \(shift\+tab\)/.test(
      screen,
    );
    if (isOffered !== stderr.includes('--mode accept-edits'))
      findings[name].push(`accept-edits: ${isOffered}`);
    expect((await ccperch(['answer', id, 'deny'])).stdout).toMatch(/^Denied/);
  }
  expect(Object.entries(findings).filter(([, missing]) => missing.length > 0)).toEqual([]);

  const { body } = claude.model.requests.find(({ name }) => name);
  const deferred = /before calling them:\\n(.*?)\\n\\n/.exec(JSON.stringify(body))[1].split('\\n');
  const allTools = [...body.tools.map(({ name }) => name), ...deferred.map((line) => /^\w+/.exec(line)[0])];
  const known = [...toolsTried, ...NEVER_ASK, ...CHECKED_ELSEWHERE];
  expect(allTools.filter((name) => !known.includes(name) && !name.startsWith('mcp__'))).toEqual([]);
}, 240_000);

test('the check notices what is missing', () => {
  const dialog = [' Runs in ~/code/prod', ' 3 -rm -rf a', ' │ It counts as a', ' │ wildcard.'];
  expect(missingFrom('Run a command\n-rm -rf a', dialog)).toEqual([
    '~/code/prod',
    '3 -rm -rf a',
    'It counts as a wildcard.',
  ]);
});

test('with no monitor running, the mod deletes the text and the reason after Esc', async () => {
  useClaude();
  await ccperch(['install']);
  const claude = await startClaude({ secret: [asks(command('PASSWORD=hunter2 rm -rf *.log'))] });
  await claude.say('Go @@secret');
  const kept = () => [...list(`${OURS}/requests`), ...list(`${OURS}/reasons`)];
  await eventually(() => kept().length === 2);
  await claude.shows(/❯ 1\. /);
  claude.press('Escape');
  await eventually(() => expect(kept()).toEqual([]));
});

// Notes all that one Claude Code does, as the lines of a recording.
import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { afterwards } from '../../__tests__/support/cleanup';
import { inHome, list, readJson, SETTINGS, write } from '../../__tests__/support/files';
import { RECORD_NAME } from '../../src/agents/claude/formats/registry';
import { ALL_EVENTS } from '../../__tests__/support/setup-state';
import { childrenOf } from '../../src/system/process-table';
import { parseJson, readText } from '../../src/system/files';
import { requestOn, stateOn } from './screen';

const CHILDREN_MS = 150;
const FILES_MS = 20;
const SCREEN_MS = 80;

export class Observer {
  private readonly epochMs = Date.now();
  private readonly noted = [];
  private readonly records = new Map();
  private readonly linesRead = new Map();
  private readonly suspended = new Set();
  private truth = { state: 'gone', asks: undefined };
  private screen = '';

  constructor() {
    // In bash, so that the time in the name is the moment the hook began.
    const script = '#!/bin/bash\ncat >"$HOME/hooks/$EPOCHREALTIME-${CLAUDE_PID:-0}"\n';
    const hooks = [{ hooks: [{ type: 'command', command: write('observe', script, 0o755) }] }];
    write(SETTINGS, { hooks: Object.fromEntries(ALL_EVENTS.map((event) => [event, hooks])) });
    fs.mkdirSync(inHome('hooks'));
    every(FILES_MS, () => (this.lookAtRegistry(), this.lookAtProcesses(), this.lookAtTranscripts()));
  }

  watch(claude) {
    let shells = '[]';
    every(CHILDREN_MS, async () => {
      // Only the part that names the command is kept; the rest sets the shell up.
      const children = (await childrenOf(claude.pid)).flatMap(({ pid, commandLine: command }) =>
        command.includes('eval ')
          ? [[pid, command.slice(command.indexOf('eval ')).split(' < /dev/null')[0]]]
          : [],
      );
      if (JSON.stringify(children) !== shells) this.note('shells', { pid: claude.pid, children });
      shells = JSON.stringify(children);
    });
    every(SCREEN_MS, () => {
      const screen = claude.screen();
      if (screen !== this.screen) this.note('screen', { text: (this.screen = screen) });
      const state = claude.isRunning() ? stateOn(screen) : 'gone';
      const truth = { state, asks: state === 'waiting' ? requestOn(screen) : undefined };
      if (state && !isDeepStrictEqual(truth, this.truth)) this.note('truth', (this.truth = truth));
    });
  }

  note(kind, fields, at = Date.now()) {
    this.noted.push({ t: Math.round(at - this.epochMs), kind, ...fields });
  }

  /** In order, and with the throw-away home renamed. */
  finish() {
    for (const name of list('hooks')) {
      const [seconds, claudePid] = name.split('-').map(Number);
      this.note('hook', { payload: readJson(`hooks/${name}`), claudePid }, seconds * 1000);
    }
    const lines = [{ t: 0, kind: 'note', epochMs: this.epochMs }, ...this.noted.sort((a, b) => a.t - b.t)];
    const home = process.env.HOME;
    return JSON.parse(
      JSON.stringify(lines)
        .replaceAll(home, '/Users/dev')
        .replaceAll(home.replaceAll('/', '-'), '-Users-dev'),
    );
  }

  private lookAtRegistry() {
    const present = list('.claude/sessions').filter((name) => RECORD_NAME.test(name));
    for (const file of new Set([...this.records.keys(), ...present])) {
      const text = readText(inHome('.claude/sessions', file)) ?? 'null';
      const content = parseJson(text);
      if (content === undefined || text === this.records.get(file)) continue;
      this.records.set(file, text);
      this.note('registry', { file, content });
    }
  }

  private lookAtProcesses() {
    for (const pid of [...this.records.keys()].map((file) => parseInt(file))) {
      const suspended = /^State:\s+T/m.test(statusOf(pid));
      if (suspended === this.suspended.has(pid)) continue;
      this.suspended[suspended ? 'add' : 'delete'](pid);
      this.note('process', { pid, suspended });
    }
  }

  private lookAtTranscripts() {
    const projects = inHome('.claude/projects');
    if (!fs.existsSync(projects)) return;
    const files = fs.readdirSync(projects, { recursive: true, encoding: 'utf8' });
    for (const file of files.filter((name) => name.endsWith('.jsonl'))) {
      const lines = (readText(`${projects}/${file}`) ?? '').split('\n').slice(0, -1);
      for (const line of lines.slice(this.linesRead.get(file)))
        this.note('transcript', { file, line: JSON.parse(line) });
      this.linesRead.set(file, lines.length);
    }
  }
}

const statusOf = (pid) => readText(`/proc/${pid}/status`) ?? '';

function every(ms, look) {
  const timer = setInterval(look, ms);
  afterwards(() => clearInterval(timer));
}

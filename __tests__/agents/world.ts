// An agent's source and the monitor on real files, with a virtual clock, made-up processes, and folder events that
// come at once.
import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { afterwards } from '../support/cleanup';
import { appendLines, inHome, OURS, remove, write } from '../support/files';

let world;

function replaceIn(module, fakes) {
  jest.doMock(`../../src/system/${module}`, () => ({
    ...jest.requireActual(`../../src/system/${module}`),
    ...fakes,
  }));
}

const described = (pids) => pids.flatMap((pid) => world.processes.get(pid) ?? []);

replaceIn('processes', { pidExists: (pid) => world.processes.has(pid), describeProcesses: described });
replaceIn('process-table', {
  allProcesses: async () => (world.looks.atTable++, [...world.processes.values()]),
  processesOf: async (pids) => described(pids),
  processOf: async (pid) => world.processes.get(pid),
  lineageOf: async (pid) => described([pid]),
  environmentOf: async () => ({}),
});
replaceIn('open-files', {
  async openFilesOf(pids) {
    if (pids.length > 0) world.looks.atFiles++;
    return new Map(described(pids).map(({ pid, cwd, files }) => [pid, { cwd, files: [...files] }]));
  },
});

const { Monitor } = jest.requireActual('../../src/monitor/monitor');
const { AGENTS } = jest.requireActual('../../src/agents/list');
const { perform } = jest.requireActual('../../src/agents/source');

export class World {
  readonly processes = new Map();
  readonly looks = { atTable: 0, atFiles: 0 };
  readonly watchers = new Set();
  messages = [];
  monitor;
  /** The agent whose source the monitor runs. */
  agent = 'codex';

  constructor(now = Date.UTC(2026, 11, 27, 12)) {
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- the replaced modules answer for the latest one
    world = this;
    jest.useFakeTimers({ now, doNotFake: ['nextTick', 'queueMicrotask'] });
    const spies = [
      jest.spyOn(fs, 'watch').mockImplementation((watched, listener) => this.watch(watched, listener)),
      // A read on another thread would not finish in virtual time.
      jest.spyOn(fs.promises, 'stat').mockImplementation(async (file) => fs.statSync(file)),
      jest.spyOn(fs.promises, 'readFile').mockImplementation(async (file) => fs.readFileSync(file)),
    ];
    const { rmSync } = fs;
    spies.push(
      jest
        .spyOn(fs, 'rmSync')
        .mockImplementation((file, options) => (rmSync(file, options), void this.tell(file))),
    );
    afterwards(() => {
      this.monitor?.stop();
      for (const spy of spies) spy.mockRestore();
      jest.useRealTimers();
    });
  }

  switchCodex(isOn) {
    this.write(`${OURS}/codex/homes.json`, { version: 1, homes: [{ folder: inHome('.codex'), isOn }] });
  }

  /** Stops the one before it. */
  startMonitor() {
    this.monitor?.stop();
    const messages = (this.messages = []);
    this.monitor = new Monitor(
      AGENTS.filter(({ id }) => id === this.agent).map((agent) => agent.createSource()),
      {
        onMessage: (message) => messages.push({ ...message, at: Date.now() }),
      },
    );
  }

  wait = (ms) => jest.advanceTimersByTimeAsync(ms);

  get snapshot() {
    return this.monitor.snapshot;
  }

  get alerts() {
    return this.messages.filter(({ type }) => type === 'alert');
  }

  act = (name, { key }, input = {}) => perform(this.monitor.find(key), name, input);

  write(file, content) {
    fs.utimesSync(write(file, content), new Date(), new Date());
    this.tell(inHome(file));
  }

  append(file, ...lines) {
    this.tell(appendLines(file, ...lines));
  }

  remove = remove;

  /** A Mac gives the start to the second. */
  setProcess(pid, fields) {
    const startedAt = Math.floor(Date.now() / 1000) * 1000;
    this.processes.set(pid, {
      pid,
      startedAt,
      isStopped: false,
      files: [],
      ...this.processes.get(pid),
      ...fields,
    });
  }

  private watch(watched, listener) {
    const watcher = Object.assign(new EventEmitter(), {
      watched,
      listener,
      close: () => this.watchers.delete(watcher),
    });
    this.watchers.add(watcher);
    return watcher;
  }

  private tell(file) {
    for (const { watched, listener } of [...this.watchers]) {
      const [name, ...below] = path.relative(watched, file).split(path.sep);
      if (name !== '..') queueMicrotask(() => listener(below.length > 0 ? 'rename' : 'change', name));
    }
  }
}

// An agent's source and the monitor on real files, with a virtual clock, made-up processes, and folder events that
// come at once.
import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { afterwards } from '../support/cleanup';
import { appendLines, inHome, OURS, remove, write } from '../support/files';

let world;

function replaceIn(module, fakes) {
  jest.doMock(`../../src/${module}`, () => ({
    ...jest.requireActual(`../../src/${module}`),
    ...fakes,
  }));
}

const described = (pids) => pids.flatMap((pid) => world.processes.get(pid) ?? []);

replaceIn('system/processes', { pidExists: (pid) => world.processes.has(pid), describeProcesses: described });
replaceIn('system/process-table', {
  allProcesses: async () => (world.looks.atTable++, [...world.processes.values()]),
  processesOf: async (pids) => described(pids),
  processOf: async (pid) => world.processes.get(pid),
  lineageOf: async (pid) => described([pid]),
  environmentOf: async (pid) => world.processes.get(pid)?.environment ?? {},
  async childPidsOf(pid) {
    world.looks.atChildren++;
    return [...world.processes.values()].filter(({ parent }) => parent === pid).map((child) => child.pid);
  },
});
replaceIn('system/open-files', {
  async openFilesOf(pids) {
    if (pids.length > 0) world.looks.atFiles++;
    const found = described(pids).map(({ pid, cwd, files }) => [pid, { cwd, files: [...files] }]);
    return new Map([[process.pid, { files: [] }], ...found]);
  },
});
replaceIn('terminals/titles', { readTitle: async ({ pid }) => world.processes.get(pid)?.title });

const loggedRows = () =>
  world.log?.filter(({ writtenAt }) => writtenAt <= Date.now()).sort((a, b) => a.at - b.at);

replaceIn('agents/codex/log/database', {
  statWriteAheadLog: () => ({ size: loggedRows()?.length }),
  readThreadRows: (_, id) => loggedRows()?.filter(({ thread }) => thread === id),
  readConnectionRows: (_, from, to) =>
    loggedRows()?.filter(({ thread, at }) => !thread && at >= from && at <= to),
});

const { Monitor } = jest.requireActual('../../src/monitor/monitor');
const { AGENTS } = jest.requireActual('../../src/agents/list');
const { perform } = jest.requireActual('../../src/agents/source');

export class World {
  readonly processes = new Map();
  readonly looks = { atTable: 0, atFiles: 0, atChildren: 0 };
  readonly watchers = new Set();
  /** The rows of Codex's log. Without the list, the log can't be read. */
  log = [];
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

  /** What `status` would print now. */
  async freshSnapshot() {
    const looks = { ...this.looks };
    const sources = AGENTS.filter(({ id }) => id === this.agent).map((agent) => agent.createSource());
    const monitor = new Monitor(sources, { onMessage: () => undefined });
    let isSettled = false;
    void monitor.settled().then(() => (isSettled = true));
    for (await this.wait(0); !isSettled;) await this.wait(10);
    monitor.startAfresh();
    monitor.stop();
    Object.assign(this.looks, looks);
    return monitor.snapshot;
  }

  /** Waits, and then checks that a monitor which starts now agrees with the running one. */
  async settle(ms = 1000) {
    await this.wait(ms);
    if (this.monitor) expect(await this.freshSnapshot()).toEqual(this.snapshot);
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

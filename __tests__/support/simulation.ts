// The hook's and the monitor's own logic, on a virtual clock and with no files.
import path from 'node:path';
import { parseRecord, followRecord } from '../../src/agents/claude/formats/registry';
import { EMPTY_TRANSCRIPT, withLine } from '../../src/agents/claude/formats/transcript';
import { isSubagentTranscript } from '../../src/agents/claude/formats/transcript-path';
import { splitWorktree } from '../../src/agents/claude/formats/worktree';
import { parseEvent } from '../../src/hook/event';
import { factsToRecord } from '../../src/hook/session-facts';
import { Tracker } from '../../src/monitor/tracker';
import { isFromFuture } from '../../src/model/clock';
import { mergeFacts } from '../../src/agents/claude/store/merge';
import { KnownSessions } from '../../src/agents/claude/source/known-sessions';
import { asRequest } from './tools';

const PID = 100;
const TRANSCRIPT = '/config/projects/-code-shop/one.jsonl';

export class Simulation {
  /** Each has the time it was emitted at, as `at`. */
  messages = [];
  private tracker;
  private known;
  private states = new Map();
  private entries = new Map();
  /** By name alone, because finding the folder of a workflow's subagent takes real files. */
  private transcripts = new Map();
  private dead = new Set();
  private shells = new Map();
  private stopped = new Set();
  private dueAt = Infinity;
  private clockError = 0;

  constructor(public now = Date.UTC(2026, 0, 1)) {
    this.relaunch();
  }

  relaunch() {
    this.tracker = new Tracker();
    this.known = new KnownSessions(() => undefined);
    this.messages = [];
    return this.look();
  }

  /** Each hook takes a moment, so that no two share a stamp. */
  hook(name, fields = {}, { pid = PID, entrypoint = 'cli', startedAt = this.now } = {}) {
    const defaults = { session_id: 'one', cwd: '/code/shop', transcript_path: TRANSCRIPT };
    const event = parseEvent(JSON.stringify({ hook_event_name: name, ...defaults, ...fields }));
    const news = factsToRecord(event, startedAt, { CLAUDE_CODE_ENTRYPOINT: entrypoint }, () => ({ pid }));
    return this.record(event.session_id, news).wait(1);
  }

  /** A call and its permission dialog. */
  ask(call, options?) {
    return this.hook('PreToolUse', call, options).hook('PermissionRequest', asRequest(call), options);
  }

  register(status, fields = {}) {
    const defaults = { pid: PID, sessionId: 'one', cwd: '/code/shop', statusUpdatedAt: this.now };
    return this.registerRecord({ ...defaults, status, ...fields });
  }

  registerRecord(json) {
    this.entries.set(
      json.pid,
      followRecord(this.entries.get(json.pid), parseRecord(json), '/config', this.now),
    );
    return this.look();
  }

  unregister(pid = PID) {
    this.entries.delete(pid);
    return this.look();
  }

  transcribe(line, file = TRANSCRIPT) {
    const dated = { timestamp: new Date(this.now).toISOString(), ...line };
    const name = path.basename(file);
    this.transcripts.set(
      name,
      withLine(this.transcripts.get(name) ?? EMPTY_TRANSCRIPT, dated, this.now, isSubagentTranscript(file)),
    );
    return this.look();
  }

  /** Leaves a transcript in a shape that no code expects. */
  breakTranscript(file) {
    this.transcripts.set(path.basename(file), {});
    return this.look();
  }

  suspend(isStopped = true, pid = PID) {
    this.stopped[isStopped ? 'add' : 'delete'](pid);
    return this.look();
  }

  /** `children` are pairs of a pid and a command line. */
  runShells(children, pid = PID) {
    const startOf = (child) =>
      this.shells.get(pid)?.find((known) => known.pid === child)?.startedAt ?? this.now;
    this.shells.set(
      pid,
      children.map(([child, commandLine]) => ({ pid: child, commandLine, startedAt: startOf(child) })),
    );
    return this.look();
  }

  /** What `markRead` writes. */
  visit() {
    return this.record('one', [{ kind: 'visit', at: this.now, pid: PID }]);
  }

  kill(pid = PID) {
    this.dead.add(pid);
    return this.look();
  }

  /** By default, long enough for the flicker filter. */
  wait(ms = 300) {
    const until = this.now + ms;
    while (this.dueAt <= until) {
      this.now = this.dueAt;
      this.look();
    }
    this.now = until;
    return this;
  }

  /** Moves the wall clock alone, as a sleep does. `meanwhile` happens unobserved. */
  jump(ms, meanwhile = () => undefined) {
    const look = this.look;
    this.look = () => this;
    this.dueAt = Infinity;
    meanwhile();
    this.look = look;
    this.now += ms;
    this.clockError += ms;
    this.tracker.woke(this.time);
    return this.look();
  }

  get snapshot() {
    return this.messages.findLast(({ type }) => type === 'snapshot');
  }

  /** The one row. */
  get session() {
    if (this.snapshot.sessions.length !== 1)
      throw new Error(`There are ${this.snapshot.sessions.length} rows`);
    return this.snapshot.sessions[0];
  }

  alerts(kind?) {
    return this.messages.filter(
      (message) => message.type === 'alert' && message.kind === (kind ?? message.kind),
    );
  }

  /** The alerts that have not been withdrawn. */
  get standing() {
    return this.alerts().filter(
      ({ id }) => !this.messages.some((other) => other.type === 'withdraw' && other.id === id),
    );
  }

  private get time() {
    return { wall: this.now, monotonic: this.now - this.clockError };
  }

  private record(id, news) {
    const known = (this.states.get(id)?.facts ?? []).filter((fact) => !isFromFuture(fact, this.now));
    this.states.set(id, { id, facts: mergeFacts(known, news) });
    return this.look();
  }

  private look() {
    const evidence = {
      states: [...this.states.values()],
      entries: [...this.entries.values()],
      isAlive: ({ pid }) => !this.dead.has(pid),
      isStopped: (pid) => this.stopped.has(pid),
      isWaiting: () => false,
      hasStoredText: () => false,
      tombstones: [],
      reports: new Map(),
      subagentName: () => undefined,
      checkoutOf: splitWorktree,
      transcriptAt: (file) => this.transcripts.get(path.basename(file)) ?? EMPTY_TRANSCRIPT,
    };
    const report = this.known.update(evidence, this.now);
    const { approvals } = this.known;
    if (approvals.pids.some((pid) => approvals.observe(pid, this.shells.get(pid) ?? []))) return this.look();
    const { messages, againInMs } = this.tracker.update(report, this.time);
    this.messages.push(...messages.map((message) => ({ ...message, at: this.now })));
    this.dueAt = this.now + Math.max(1, againInMs);
    return this;
  }
}

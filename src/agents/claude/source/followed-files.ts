// Watches the files that describe Claude Code's sessions. A state file lists facts (things that hooks noted), and a
// tombstone replaces it when the session ends. Reports come from our plugin inside Claude Code. Each account, which is
// one Claude Code config folder, has a registry with a record for each running process.
import { currentConfigDir, defaultConfigDir } from '../formats/config-dir';
import { parseRecord, RECORD_NAME, registryOf, followRecord, type RegistryEntry } from '../formats/registry';
import { checkoutOf, splitWorktree, type Checkout } from '../formats/worktree';
import { isAnsweringOn } from '../store/answer-file';
import { all, type SessionState } from '../store/facts';
import { readReport, REPORT_NAME, type ModReport } from '../store/mod-report';
import { readState, STATE_FILE_NAME } from '../store/state-file';
import { readJson, statOf } from '../../../system/files';
import { Liveness } from '../../../system/liveness';
import { ParsedFiles } from '../../../system/parsed-files';
import { whereIs } from '../../../system/pid-domain';
import { pidExists } from '../../../system/processes';
import { readSubagentName } from '../formats/subagent-name';
import type { Evidence } from './evidence';
import { FollowedTranscripts } from './followed-transcripts';
import { runsOf } from './live-sessions';
import { readAnswer } from '../turn/read-turn';
import type { ReplySummary } from '../../../model/reply-summary';
import { BackgroundCache } from '../../../system/background-cache';
import { FOLDERS } from '../store/folders';
import { installedAccounts } from '../../../settings/accounts';
import { CLAUDE_INSTALL } from '../install/wanted';
import { requestFileOf } from '../store/request-file';

/** In a home that machines share, a session belongs to the one that ran it last. */
function readOwnState(file: string): SessionState | undefined {
  const state = readState(file);
  const origins = all(state?.facts ?? [], 'origin');
  const foreign = origins.filter((origin) => whereIs(origin) === 'otherMachine');
  if (!state || foreign.length === 0) return state;
  if (foreign.at(-1) === origins.at(-1)) return { id: state.id, facts: [], isElsewhere: true };
  return { ...state, facts: state.facts.filter((fact) => !foreign.some(({ pid }) => pid === fact.pid)) };
}

/** The state files, reports, registries, transcripts and processes of this machine, kept up to date. */
export class FollowedFiles {
  readonly liveness = new Liveness(() => this.onChange());
  readonly transcripts: FollowedTranscripts;
  private readonly states: ParsedFiles<SessionState>;
  private readonly tombstones: ParsedFiles<SessionState>;
  private readonly reports: ParsedFiles<ModReport>;
  private readonly registries = new Map<string, ParsedFiles<RegistryEntry>>();
  /** Sessions that began before the install have run no hook that would name their account. */
  private readonly installedAtStart = installedAccounts(CLAUDE_INSTALL);
  private readonly checkouts = new BackgroundCache<Checkout>(() => this.onChange());
  private readonly keptReplies = new BackgroundCache<ReplySummary | undefined>(() => this.onChange());
  private readonly subagentNames = new BackgroundCache<string | undefined>(() => this.onChange());

  constructor(private readonly onChange: () => void) {
    this.states = new ParsedFiles(FOLDERS.sessions.path, STATE_FILE_NAME, readOwnState, onChange);
    this.tombstones = new ParsedFiles(FOLDERS.tombstones.path, STATE_FILE_NAME, readOwnState, onChange);
    // A report is written in place, so a read can find it empty. The last report is then kept.
    this.reports = new ParsedFiles<ModReport>(
      FOLDERS.reports.path,
      REPORT_NAME,
      (file, last) => readReport(file) ?? last,
      onChange,
    );
    this.transcripts = new FollowedTranscripts(onChange);
    this.followAccounts([]);
  }

  /** Only the transcripts that `work` asks for are followed from then on. */
  withEvidence<T>(work: (evidence: Evidence) => T): T {
    const states = this.states.values();
    const runs = states.flatMap(runsOf);
    this.followAccounts(runs.map(({ origin }) => origin.configDir));
    const entries = [...this.registries.values()].flatMap((registry) => registry.values());
    this.liveness.follow([...runs.flatMap(({ identity }) => identity ?? []), ...entries]);

    const result = work({
      states,
      entries,
      tombstones: this.tombstones.values(),
      reports: new Map(this.reports.values().map((report) => [report.id, report])),
      isAlive: (identity) => this.liveness.isAlive(identity),
      isStopped: (pid) => this.liveness.isStopped(pid),
      isWaiting: (hookPid) => pidExists(hookPid) && isAnsweringOn(),
      hasStoredText: (request) => statOf(requestFileOf(request)) !== undefined,
      transcriptAt: (file) => this.transcripts.at(file),
      replyKeptBy: (rewind, file) =>
        this.keptReplies.get(`${file} ${rewind.at}`, '', () => readAnswer(file, rewind)),
      // A subagent's hook can run before its files exist, so the name is read again once its transcript has begun.
      subagentName: (file) =>
        this.subagentNames.get(file, `${this.transcripts.at(file).promptedAt}`, () => readSubagentName(file)),
      checkoutOf: (cwd) => this.checkouts.get(cwd, '', () => checkoutOf(cwd)) ?? splitWorktree(cwd),
    });
    this.transcripts.release();
    this.checkouts.forgetUnused();
    this.keptReplies.forgetUnused();
    this.subagentNames.forgetUnused();
    return result;
  }

  /** Resolves once all that is being read in the background has been read. */
  async settled(): Promise<void> {
    const readers = [this.liveness, this.checkouts, this.keptReplies, this.subagentNames];
    await Promise.all([this.transcripts.searches, ...readers.map((reader) => reader.settled())]);
  }

  /** Checks for changes that no event reported. The files of sessions that are not live don't change. */
  poll(liveIds: ReadonlySet<string>): void {
    for (const files of [this.states, this.tombstones, this.reports]) files.poll(({ id }) => liveIds.has(id));
    for (const registry of this.registries.values())
      registry.poll((entry) => this.liveness.isAlive(entry) !== false);
    this.transcripts.poll();
  }

  close(): void {
    for (const files of [this.states, this.tombstones, this.reports, ...this.registries.values()])
      files.close();
    this.transcripts.release();
  }

  /**
   * Stops following an account other than the default when its last session ends. The next session's hook names the
   * account again.
   */
  private followAccounts(named: readonly string[]): void {
    const wanted = new Set([defaultConfigDir(), currentConfigDir(), ...this.installedAtStart, ...named]);
    for (const configDir of wanted) this.watchRegistry(configDir);
    for (const [configDir, registry] of this.registries) {
      if (wanted.has(configDir) || registry.values().length > 0) continue;
      registry.close();
      this.registries.delete(configDir);
    }
  }

  private watchRegistry(configDir: string): void {
    if (this.registries.has(configDir)) return;
    const read = (file: string, previous?: RegistryEntry): RegistryEntry | undefined => {
      // Records are rewritten in place, so a read can find one empty. The previous entry is then kept.
      const record = parseRecord(readJson(file));
      if (record && whereIs(record) === 'otherMachine') return undefined;
      return record ? followRecord(previous, record, configDir, Date.now()) : previous;
    };
    this.registries.set(configDir, new ParsedFiles(registryOf(configDir), RECORD_NAME, read, this.onChange));
  }
}

import { currentConfigDir, defaultConfigDir } from '../../claude/config-dir';
import { parseRecord, RECORD_NAME, registryOf } from '../../claude/registry';
import { followRecord, type RegistryEntry } from '../../claude/registry-entry';
import { latest, type SessionState } from '../../protocol/facts';
import { ourPath } from '../../protocol/paths';
import { readState, STATE_FILE_NAME } from '../../protocol/state-file';
import { readJson } from '../../system/files';
import { Liveness } from '../../system/liveness';
import { ParsedFiles } from '../../system/parsed-files';
import { FollowedTranscripts } from './followed-transcripts';
import type { Evidence } from './rows';

/** The state files, registries, transcripts and processes of this machine, kept up to date. */
export class FollowedFiles {
  readonly liveness = new Liveness();
  private readonly states: ParsedFiles<SessionState>;
  private readonly registries = new Map<string, ParsedFiles<RegistryEntry>>();
  private readonly transcripts: FollowedTranscripts;

  constructor(private readonly onChange: () => void) {
    this.states = new ParsedFiles(ourPath('sessions'), STATE_FILE_NAME, readState, onChange);
    this.transcripts = new FollowedTranscripts(onChange);
    this.watchRegistry(defaultConfigDir());
    this.watchRegistry(currentConfigDir());
  }

  /** Only the transcripts that `work` asks for are followed from then on. */
  withEvidence<T>(work: (evidence: Evidence) => T): T {
    const states = this.states.values();
    const origins = states.flatMap(({ facts }) => latest(facts, 'origin') ?? []);
    for (const { configDir } of origins) this.watchRegistry(configDir);
    const entries = [...this.registries.values()].flatMap((registry) => registry.values());
    this.liveness.follow([...origins, ...entries].flatMap(({ pid }) => pid ?? []));

    const result = work({
      states,
      entries,
      isAlive: (claim) => this.liveness.isAlive(claim),
      transcriptAt: (file) => this.transcripts.at(file),
    });
    this.transcripts.release();
    return result;
  }

  poll(): void {
    for (const part of [this.states, ...this.registries.values(), this.transcripts]) part.poll();
  }

  close(): void {
    for (const folder of [this.states, ...this.registries.values()]) folder.close();
    this.transcripts.release();
  }

  private watchRegistry(configDir: string): void {
    if (this.registries.has(configDir)) return;
    const read = (file: string, previous?: RegistryEntry): RegistryEntry | undefined => {
      // Records are rewritten in place, so a read can find one empty.
      const record = parseRecord(readJson(file));
      return record ? followRecord(previous, record, configDir, Date.now()) : previous;
    };
    this.registries.set(configDir, new ParsedFiles(registryOf(configDir), RECORD_NAME, read, this.onChange));
  }
}

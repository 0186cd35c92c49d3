// Who and where a session is, as opposed to what it is doing.
import type { SessionFacts } from '../../../model/build-row';
import type { Place } from '../../../model/place';
import { attachCommand } from '../../program';
import { unlessDefault } from '../formats/config-dir';
import { withMode } from '../formats/restrictions';
import type { Transcript } from '../formats/transcript';
import { findTranscript } from '../formats/transcript-path';
import { splitWorktree } from '../formats/worktree';
import { CLAUDE } from '../program';
import { latest, type FactOf, type SessionState } from '../store/facts';
import type { ModReport } from '../store/mod-report';
import type { LiveSession } from './evidence';
import { hostAppOf } from './host-app';

export function placeOf({ id, pid, facts, entry }: LiveSession): Place {
  const origin = latest(facts, 'origin');
  const cwd = entry?.cwd ?? origin?.cwd ?? '';
  // The hook knows best, because accounts can share a registry.
  const configDir = origin?.accountVariable ?? unlessDefault(origin?.configDir ?? entry?.configDir);
  const jobId = entry?.kind === 'bg' ? (entry.jobId ?? id) : undefined;
  return {
    pid,
    cwd,
    projectFolder: splitWorktree(cwd).repository,
    configDir,
    entrypoint: entry?.entrypoint ?? origin?.entrypoint,
    ...hostAppOf(entry?.entrypoint ?? origin?.entrypoint, entry?.hostSessionId),
    terminal: origin?.terminal,
    job: jobId ? { id: jobId, attachCommand: attachCommand(CLAUDE, jobId, configDir) } : undefined,
  };
}

/** A background session's process is not the one that was given its options. */
export const restrictionsOf = ({
  facts,
  entry,
}: Pick<LiveSession, 'facts' | 'entry'>): string[] | undefined =>
  entry?.kind === 'bg'
    ? undefined
    : withMode(latest(facts, 'launch')?.restrictions, latest(facts, 'mode')?.name);

export function transcriptPathOf({
  id,
  facts,
  entry,
}: Pick<LiveSession, 'id' | 'facts' | 'entry'>): string | undefined {
  const reported = latest(facts, 'origin')?.transcript;
  return reported || !entry?.cwd ? reported : findTranscript(entry.configDir, entry.cwd, id);
}

/** The session's model, and how full its context window is. */
export function modelAndContextOf(
  { facts }: Pick<LiveSession, 'facts'>,
  transcript: Transcript,
  report: ModReport | undefined,
  knownWindows: readonly FactOf<'model'>[],
): Pick<SessionFacts, 'model' | 'context'> {
  const model = latest(facts, 'model');
  // The transcript is ahead of the mod, which reports only after a turn.
  const used = transcript.model
    ? transcript.contextTokens
    : (transcript.contextTokens ?? report?.context?.used);
  const ownSize = model?.contextWindow ?? report?.contextWindow ?? report?.context?.size;
  const size = ownSize ?? (used && sizeThatFits(model?.name ?? transcript.model, used, knownWindows));
  return { model: model?.name ?? transcript.model, context: used && size ? { used, size } : null };
}

/** Without the mod, a session tells its window only when its first turn ends. Until then another's stands in. */
export const knownWindowsIn = (states: readonly SessionState[]): FactOf<'model'>[] =>
  states.flatMap(({ facts }) => latest(facts, 'model') ?? []).filter(({ contextWindow }) => contextWindow);

function sizeThatFits(
  model: string | undefined,
  used: number,
  knownWindows: readonly FactOf<'model'>[],
): number | undefined {
  return knownWindows.find(({ name, contextWindow = 0 }) => name === model && contextWindow >= used)
    ?.contextWindow;
}

export function titleOf(
  { facts, entry }: Pick<LiveSession, 'facts' | 'entry'>,
  { customTitle, generatedTitle }: Transcript,
): string | undefined {
  const { name, nameSource, nameSince = 0 } = entry ?? {};
  const chosen = nameSource === 'user' ? name : undefined;
  // The registry keeps the old conversation's name after /clear.
  const isCurrent = nameSource !== 'derived' && nameSince >= (latest(facts, 'start')?.at ?? 0);
  return customTitle || chosen || generatedTitle || (isCurrent ? name : undefined);
}

// Which session this is and where it runs, as opposed to what it is doing. The answers come from facts (what hooks
// wrote to the session's state file), from the session's entry in Claude Code's registry, and from the report of the
// mod (our plugin inside Claude Code). A `Place` holds all that is needed to go to the session.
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

export function placeOf({ id, pid, facts, entry }: LiveSession): Place {
  const origin = latest(facts, 'origin');
  const cwd = entry?.cwd ?? origin?.cwd ?? '';
  // An account is one Claude Code config folder. Several can share a registry, so the folder that the hook saw is
  // preferred to the one in which the entry was found.
  const configDir = origin?.accountVariable ?? unlessDefault(origin?.configDir ?? entry?.configDir);
  const jobId = entry?.kind === 'bg' ? (entry.jobId ?? id) : undefined;
  return {
    pid,
    cwd,
    projectFolder: splitWorktree(cwd).repository,
    configDir,
    entrypoint: entry?.entrypoint ?? origin?.entrypoint,
    ...enclosingAppOf(entry?.entrypoint ?? origin?.entrypoint, entry?.hostSessionId),
    terminal: origin?.terminal,
    job: jobId ? { id: jobId, attachCommand: attachCommand(CLAUDE, jobId, configDir) } : undefined,
  };
}

/**
 * The options that restrict the session, to repeat when it is resumed. They are unknown for a background session,
 * because the user gave them to another process.
 */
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
  // The transcript's count is preferred, because the mod reports only after a turn.
  const used = transcript.model
    ? transcript.contextTokens
    : (transcript.contextTokens ?? report?.context?.used);
  const ownSize = model?.contextWindow ?? report?.contextWindow ?? report?.context?.size;
  const size = ownSize ?? (used && windowOfSameModel(model?.name ?? transcript.model, used, knownWindows));
  return { model: model?.name ?? transcript.model, context: used && size ? { used, size } : null };
}

/**
 * Without the mod, a session reports its context window's size only when its first turn ends. Until then, the size
 * that another session reported for the same model is used.
 */
export const knownWindowsIn = (states: readonly SessionState[]): FactOf<'model'>[] =>
  states.flatMap(({ facts }) => latest(facts, 'model') ?? []).filter(({ contextWindow }) => contextWindow);

function windowOfSameModel(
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
  // The registry keeps the old conversation's name after /clear, so a name from before the last start is ignored.
  const isCurrent = nameSource !== 'derived' && nameSince >= (latest(facts, 'start')?.at ?? 0);
  return customTitle || chosen || generatedTitle || (isCurrent ? name : undefined);
}

const DESKTOP = { name: 'Claude', bundleId: 'com.anthropic.claudefordesktop' };

/**
 * `hostSessionId` is Claude Desktop's own name for the session, which the registry gives. Two other links are
 * left unused on purpose: `claude://resume` makes a copy of the conversation, and the editor extension's
 * `/open?session=` opens a new or second one for a session in the side bar or in another window.
 */
export function enclosingAppOf(entrypoint = '', hostSessionId = ''): Pick<Place, 'app' | 'isInEditor'> {
  if (entrypoint === 'claude-vscode') return { isInEditor: true };
  if (!entrypoint.startsWith('claude-desktop')) return {};
  const isKnownKind = /^local_[\w-]+$/.test(hostSessionId);
  return {
    app: isKnownKind ? { ...DESKTOP, link: `claude://code/continue?session=${hostSessionId}` } : DESKTOP,
  };
}

// Who and where a session is, as opposed to what it is doing.
import path from 'node:path';
import { unlessDefault } from '../../claude/config-dir';
import type { Transcript } from '../../claude/transcript';
import { splitWorktree } from '../../claude/worktree';
import type { Place } from '../../model/place';
import type { Session } from '../../model/session';
import { oneLine } from '../../model/text';
import { latest } from '../../protocol/facts';
import type { LiveSession } from './live-sessions';

type Identity = Pick<Session, 'project' | 'cwd' | 'title' | 'branch' | 'worktree' | 'model' | 'context'>;

export const lineOrNull = (text?: string): string | null => (text && oneLine(text)) || null;

export function placeOf({ id, pid, facts, entry }: LiveSession): Place {
  const origin = latest(facts, 'origin');
  const cwd = entry?.cwd ?? origin?.cwd ?? '';
  return {
    pid,
    cwd,
    projectFolder: splitWorktree(cwd).repository,
    configDir: unlessDefault(entry?.configDir ?? origin?.configDir),
    entrypoint: entry?.entrypoint ?? origin?.entrypoint,
    // After a resume the file can still describe the terminal of the process before.
    terminal: !origin?.pid || !pid || origin.pid === pid ? origin?.terminal : undefined,
    jobId: entry?.kind === 'bg' ? (entry.jobId ?? id) : undefined,
  };
}

export function transcriptPathOf({ id, facts, entry }: LiveSession): string | undefined {
  const reported = latest(facts, 'origin')?.transcript;
  if (reported || !entry?.cwd) return reported;
  return path.join(entry.configDir, 'projects', entry.cwd.replace(/[^a-zA-Z0-9]/g, '-'), `${id}.jsonl`);
}

export function identityOf(session: LiveSession, cwd: string, transcript: Transcript): Identity {
  const { repository, worktree } = splitWorktree(cwd);
  const project = lineOrNull(path.basename(repository) || repository) ?? 'Claude Code';
  const model = latest(session.facts, 'model');
  const [used, size] = [transcript.contextTokens, model?.contextWindow];
  return {
    project,
    cwd,
    title: lineOrNull(titleOf(session, transcript)) ?? project,
    branch: transcript.branch === 'HEAD' ? null : lineOrNull(transcript.branch),
    worktree: lineOrNull(worktree),
    model: lineOrNull(model?.name ?? transcript.model),
    context: used && size ? { used, size } : null,
  };
}

function titleOf(
  { facts, entry }: LiveSession,
  { customTitle, generatedTitle }: Transcript,
): string | undefined {
  const { name, nameSource, nameSince = 0 } = entry ?? {};
  const chosen = nameSource === 'user' ? name : undefined;
  // The registry keeps the old conversation's name after /clear.
  const isCurrent = nameSource !== 'derived' && nameSince >= (latest(facts, 'start')?.at ?? 0);
  return customTitle || chosen || generatedTitle || (isCurrent ? name : undefined);
}

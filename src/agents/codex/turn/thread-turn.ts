// A live thread's turn: its record from the rollouts, and what the thread's present state adds to that.
import type { InputOf } from '../../../model/actions';
import type { Turn } from '../../../model/turn';
import { errorText, openCallOutcome, turnVersion } from '../../turn/reading';
import type { CodexRow } from '../rows';
import { findCurrentRollout } from '../rollout/find-rollout';
import { readTurnRecord, type TurnSource } from './read-turn';

export async function readTurn(
  row: CodexRow,
  { knownVersion }: InputOf<'readTurn'>,
): Promise<Turn | 'unchanged'> {
  const { session, thread } = row;
  const home = thread?.home ?? '';
  const source: TurnSource = {
    home,
    rolloutFile: (thread && findCurrentRollout(home, thread.id)) ?? '',
    cwd: session.cwd,
    openCall: openCallOutcome(session),
    backgroundRunsSince: thread?.server?.startedAt ?? Infinity,
  };
  const subagentFiles = session.agents.map(({ id }) => findCurrentRollout(home, id));
  const version = await turnVersion(
    [source.rolloutFile, ...subagentFiles.filter((file) => file !== undefined)],
    source,
  );
  if (version === knownVersion) return 'unchanged';

  const task = thread?.rollout.turn;
  return {
    ...(await readTurnRecord(source)),
    error: errorText(task?.end?.kind === 'failed' ? task.end.message : undefined),
    version,
    position: `${session.id}-${task?.beganAt ?? 0}`,
    replying: 'no',
    whyNot: 'Codex takes messages only in its own terminal.',
  };
}

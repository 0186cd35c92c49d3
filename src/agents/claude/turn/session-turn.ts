// A live session's turn: its record from the transcripts, and what the session's present state adds to that.
import type { InputOf } from '../../../model/actions';
import type { Turn } from '../../../model/turn';
import { errorText, openCallOutcome, turnVersion } from '../../turn/reading';
import { replyState } from '../replies/reply-state';
import type { ClaudeRow } from '../source/rows';
import { readConversationEnd } from './conversation-end';
import { listSubagentTranscripts, readTurnRecord, type TurnSource } from './read-turn';

export async function readTurn(
  row: ClaudeRow,
  { knownVersion }: InputOf<'readTurn'>,
): Promise<Turn | 'unchanged'> {
  const { session, entry, transcriptFile = '', rewind } = row;
  const source: TurnSource = {
    transcriptFile,
    rewind,
    cwd: session.cwd,
    openCall: openCallOutcome(session),
    // Claude Code's record says `shell` or `busy` while a background command runs, and exiting ends such commands.
    backgroundRunsSince:
      entry?.status === 'idle' && session.shells === 0 ? Infinity : (entry?.startedAt ?? 0),
  };
  const failure = session.status === 'error' ? (session.detail ?? session.label) : undefined;
  const replies = replyState(row);
  const files = [transcriptFile, ...(await listSubagentTranscripts(transcriptFile))];
  const version = await turnVersion(files, [session.id, source, failure, replies]);
  if (version === knownVersion) return 'unchanged';

  // The position is read first, so that it never names a message which the record lacks.
  const { position } = await readConversationEnd(row);
  const { error, ...record } = await readTurnRecord(source);
  return {
    ...record,
    error: errorText(failure && (row.willContinue ? failure : (error ?? failure))),
    version,
    position,
    ...replies,
  };
}

import { spawnSync } from 'node:child_process';
import { agentOf } from '../../agents/list';
import { RESTRICTIONS_UNKNOWN, resumeCommand } from '../../agents/resume-command';
import type { EndedRow } from '../../model/row';
import type { EndedSession } from '../../model/session';
import { pastableWord } from '../../model/text';
import { statOf } from '../../system/files';
import { remark } from '../output';
import { withSessionsFor } from './lookup';
import { listInWords, matching, named } from './naming';

/** With no name, the session that was cut off last, and one of this machine if there is any. */
export async function resume(name?: string): Promise<void> {
  const fitting = (sessions: EndedSession[]): EndedSession[] =>
    name === undefined ? sessions : matching(sessions, name);
  const ended = await withSessionsFor(
    name ?? '',
    (snapshot) => fitting(snapshot.ended).length > 0,
    (monitor) => monitor.ended,
  );
  const sessions = ended.map(({ session }) => session);
  if (sessions.length === 0) throw new Error('No session was cut off in the last day.');
  if (fitting(sessions).length === 0)
    throw new Error(`No recently ended session fits ${name}. These can be resumed: ${listInWords(sessions)}`);
  const wanted = name === undefined ? sessions[0] : named(sessions, name);
  for (const row of ended) if (row.session === wanted) runAgain(row);
}

function runAgain({ session, configDir, restrictions }: EndedRow): void {
  const command = resumeCommand(session, configDir, restrictions);
  if (!restrictions) throw new Error(`Not resumed. ${RESTRICTIONS_UNKNOWN} ${command}`);
  if (session.host) throw new Error(`It ran on ${session.host}. To resume it there, run: ${command}`);
  if (!statOf(session.cwd)?.isDirectory()) throw new Error(`Its folder is gone: ${session.cwd}`);
  const limits = restrictions.length > 0 ? `, with ${restrictions.map(pastableWord).join(' ')}` : '';
  remark(`Resuming ${listInWords([session])} in ${session.cwd}${limits}.`);

  const { program, accountVariable, resumeArguments } = agentOf(session);
  // Keep the user's own variables, such as their API key. But point the agent at the config folder that the session
  // used.
  const env = {
    ...process.env,
    PWD: session.cwd,
    [accountVariable]: configDir,
    ELECTRON_RUN_AS_NODE: undefined,
  };
  const { status, error } = spawnSync(program, resumeArguments(session.id, restrictions), {
    cwd: session.cwd,
    env,
    stdio: 'inherit',
  });
  if (error) throw new Error(`${program} could not be started. Run: ${command}`);
  process.exitCode = status ?? 1;
}

// Where Claude Code keeps a session's transcripts.
import path from 'node:path';
import { listFolder, statOf } from '../../../system/files';

/** A longer folder name is cut here, and given a hash that differs between releases. */
const LONGEST_FOLDER_NAME = 200;

/** For a session of which no hook has said where its transcript is. */
export function findTranscript(configDir: string, cwd: string, sessionId: string): string {
  const projects = path.join(configDir, 'projects');
  const name = cwd.normalize('NFC').replace(/[^a-zA-Z0-9]/g, '-');
  const fileIn = (folder: string): string => path.join(projects, folder, `${sessionId}.jsonl`);
  if (name.length <= LONGEST_FOLDER_NAME) return fileIn(name);

  const start = name.slice(0, LONGEST_FOLDER_NAME);
  const candidates = listFolder(projects).filter((folder) => folder.startsWith(start));
  return candidates.map(fileIn).find(statOf) ?? fileIn(candidates[0] ?? start);
}

export function findSubagentTranscript(transcript: string, agent: { id: string; type?: string }): string {
  const subagents = path.join(transcript.replace(/\.jsonl$/, ''), 'subagents');
  const name = `agent-${path.basename(agent.id)}.jsonl`;
  const workflows = agent.type === 'workflow-subagent' ? listFolder(path.join(subagents, 'workflows')) : [];
  return (
    workflows.map((run) => path.join(subagents, 'workflows', run, name)).find(statOf) ??
    path.join(subagents, name)
  );
}

export const isSubagentTranscript = (file: string): boolean => /\/subagents\/(.+\/)?agent-[^/]+$/.test(file);

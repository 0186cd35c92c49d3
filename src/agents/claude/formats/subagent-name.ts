import { parseJson, readTextAsync } from '../../../system/files';
import { textAt } from './tool-input';

/** Reads the name that Claude Code's terminal shows for a subagent: its name in a team, or its task's description. */
export async function readSubagentName(transcriptFile: string): Promise<string | undefined> {
  const metadata = parseJson(await readTextAsync(transcriptFile.replace(/\.jsonl$/, '.meta.json')));
  return textAt(metadata, 'name') ?? textAt(metadata, 'description') ?? textAt(metadata, 'agentType');
}

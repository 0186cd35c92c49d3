import { parseJson, readTextAsync } from '../../../system/files';
import { textAt } from './tool-input';

/** What Claude Code's terminal calls the subagent with that transcript: a teammate's name, or its task's description. */
export async function readSubagentName(transcriptFile: string): Promise<string | undefined> {
  const about = parseJson(await readTextAsync(transcriptFile.replace(/\.jsonl$/, '.meta.json')));
  return textAt(about, 'name') ?? textAt(about, 'description') ?? textAt(about, 'agentType');
}

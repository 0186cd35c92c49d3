// Makes steps from the lines of a transcript. The lines come newest first, so a call's result, and the end of a
// background command, are already known when the call itself is reached.
import type { Call } from '../../../model/turn';
import type { FoundStep } from '../../turn/build-turn';
import type { SessionActivity } from '../../turn/reading';
import { subjectOf, textAt } from '../formats/tool-input';
import type { Message } from '../formats/transcript-end';
import { wholeTextOf } from '../formats/transcript-line';
import {
  editOf,
  readResult,
  readSavedOutput,
  readTaskEndings,
  type CallResult,
  type Ending,
} from './call-results';

const CALL_KINDS = new Map<string, Call['kind']>([
  ...['Bash', 'PowerShell', 'Monitor'].map((tool) => [tool, 'command'] as const),
  ...['Edit', 'MultiEdit', 'Write', 'NotebookEdit'].map((tool) => [tool, 'edit'] as const),
  ...['Grep', 'Glob', 'WebSearch'].map((tool) => [tool, 'search'] as const),
  ['Read', 'read'],
  ['ExitPlanMode', 'plan'],
]);

const TOOLS_THAT_STOP_A_TASK = ['TaskStop', 'KillShell'];

export const timeOf = (line: Message): number => Date.parse(line.timestamp ?? '') || 0;

export class StepCollector {
  private readonly newestFirst: FoundStep[] = [];
  private readonly callIds = new Set<string>();
  private readonly results = new Map<string, CallResult & { at: number }>();
  private readonly taskEndings = new Map<string, Partial<Ending>>();

  constructor(
    private readonly activity: SessionActivity,
    private readonly cwd: string,
  ) {}

  get steps(): FoundStep[] {
    return this.newestFirst.toReversed();
  }

  add(line: Message, step: FoundStep['step']): void {
    this.newestFirst.push({ at: timeOf(line), step });
  }

  /** Remembers the results and the ends of background tasks in a `user` line. */
  noteEndings(line: Message): void {
    for (const block of line.message?.content ?? [])
      if (block.tool_use_id)
        this.results.set(block.tool_use_id, { ...readResult(line, block), at: timeOf(line) });
    for (const [id, ending] of readTaskEndings(wholeTextOf(line))) this.taskEndings.set(id, ending);
  }

  /** Adds the calls in an `assistant` line. */
  async addCalls(line: Message, subagent?: string): Promise<void> {
    for (const { type, id, name = '', input } of (line.message?.content ?? []).toReversed()) {
      // A subagent's transcript can begin with a copy of its parent's, whose results are only placeholders.
      if (type !== 'tool_use' || !id || this.callIds.has(id)) continue;
      this.callIds.add(id);
      const result = this.results.get(id);
      const kind = CALL_KINDS.get(name) ?? 'other';
      const command = kind === 'command' ? textAt(input, 'command') : undefined;
      const about = subjectOf(input, this.cwd) ?? '';
      const subject =
        kind === 'plan' ? ['Plan', about].filter(Boolean).join(': ') : (command ?? `${name} ${about}`.trim());
      const ending = await this.endingOf(result, kind);
      const edit = kind === 'edit' && result && editOf(result, input);
      this.newestFirst.push({
        at: timeOf(line),
        step: { type: 'call', id, kind, subject, subagent, ...ending },
        edits: edit ? [edit] : [],
        editedAt: result?.at,
      });

      const stopped =
        TOOLS_THAT_STOP_A_TASK.includes(name) && (textAt(input, 'task_id') ?? textAt(input, 'shell_id'));
      if (stopped && ending.outcome === 'succeeded') this.taskEndings.set(stopped, { outcome: 'stopped' });
    }
  }

  private async endingOf(
    result: (CallResult & { at: number }) | undefined,
    kind: Call['kind'],
  ): Promise<Ending> {
    if (!result) return { outcome: this.activity.openCall, output: '' };
    const { ending, backgroundTaskId, outputFile, at } = result;
    if (kind !== 'command')
      return ending.outcome === 'succeeded' ? { outcome: 'succeeded', output: '' } : ending;

    const saved = outputFile && (await readSavedOutput(outputFile));
    const output = saved || (outputFile && ending.output ? { missingOutput: 'end' as const } : {});
    if (!backgroundTaskId) return { ...ending, ...output };
    const outcome = at >= this.activity.backgroundRunsSince ? 'running' : 'unknown';
    return { ...ending, ...output, outcome, ...this.taskEndings.get(backgroundTaskId) };
  }
}

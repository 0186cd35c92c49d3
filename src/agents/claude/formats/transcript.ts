// What the lines of a transcript say of its session, or of one subagent.
import { parseOrSkip } from '../../../system/lenient';
import { summaryOf } from '../../../model/reply-summary';
import { progressWithLine, type Progress } from '../turn/progress';
import { callsAfter, type TranscriptCall } from './transcript-calls';
import { asMessage, isToolResult, textIn, TranscriptLine } from './transcript-line';
import { isMonitorEvent, isWakeUp } from './wake-up';

export interface Transcript extends Progress {
  customTitle?: string;
  generatedTitle?: string;
  branch?: string;
  model?: string;
  contextTokens?: number;
  /** Set for a member of another session's team. */
  team?: string;
  promptedAt?: number;
  /** When the user last sent a prompt. Unlike `promptedAt`, this ignores the prompts that Claude Code gives itself. */
  askedAt?: number;
  /** When a schedule or an event from Claude Code's Monitor tool began the last turn. Any other prompt unsets it. */
  routineAt?: number;
  /** The last message is a reply that calls no tool, so the next one begins a turn. */
  isBetweenTurns?: boolean;
  interruptedAt?: number;
  /** The API error that ended the last turn. */
  failure?: Failed;
  /** When Claude Code said that it will continue once a usage limit resets, unless that has been called off. */
  continuePlannedAt?: number;
  calls: readonly TranscriptCall[];
}

interface Failed {
  at: number;
  error: string;
  message?: string;
  /** The usage window that was spent. */
  limit?: { kind: string; resetsAt: number };
}

export const EMPTY_TRANSCRIPT: Transcript = { calls: [] };

const INTERRUPTED = /^\[Request interrupted by user/;
// Slash commands and `!` commands are written as the user's lines, but start no turn.
const LOCAL_COMMAND = /^<(command-|local-command-|bash-)/;
const STOP_BLOCKED = /^Stop hook feedback/;
// As in `Usage limit reached · set to continue automatically at 8am` and `Automatic continue cancelled`.
const CONTINUE_PLANNED = /set to continue automatically/;
const CONTINUE_CALLED_OFF = /^Automatic continue/;
const LEAD_NAME = 'team-lead';

/** `readAt` dates a declined call, whose line has no timestamp. */
export function withLine(
  transcript: Transcript,
  json: unknown,
  readAt: number,
  isSubagents = false,
): Transcript {
  const line = parseOrSkip(TranscriptLine, json);
  if (!line || (line.isSidechain && !isSubagents)) return transcript;
  const at = Date.parse(line.timestamp ?? '') || (line.call ? readAt : 0);
  return {
    ...transcript,
    branch: line.gitBranch ?? transcript.branch,
    team:
      line.agentName && line.agentName !== LEAD_NAME ? (line.teamName ?? transcript.team) : transcript.team,
    calls: callsAfter(transcript.calls, line, at),
    ...(!isSubagents && progressWithLine(transcript, asMessage(line), at)),
    ...changesFromLine(line, at, transcript),
  };
}

function changesFromLine(line: TranscriptLine, at: number, before: Transcript): Partial<Transcript> {
  switch (line.type) {
    case 'custom-title':
      return { customTitle: line.customTitle };
    case 'ai-title':
      return { generatedTitle: line.aiTitle };
    case 'system':
      if (CONTINUE_CALLED_OFF.test(line.content ?? '')) return { continuePlannedAt: undefined };
      return CONTINUE_PLANNED.test(line.content ?? '') ? { continuePlannedAt: at } : {};
    case 'assistant':
      return {
        ...(line.isApiErrorMessage ? { failure: failureIn(line, at) } : usageIn(line)),
        isBetweenTurns: !line.message?.content?.some(({ type }) => type === 'tool_use'),
      };
    case 'user':
      return isToolResult(line) ? {} : { ...changesFromUserLine(line, at, before), isBetweenTurns: false };
    default:
      return {};
  }
}

function failureIn(line: TranscriptLine, at: number): Failed {
  const { resetsAt, rateLimitType: kind } = line.quotaLimits ?? {};
  return {
    at,
    error: line.error ?? 'unknown',
    message: summaryOf(textIn(line))?.line,
    limit: kind && resetsAt ? { kind, resetsAt: resetsAt * 1000 } : undefined,
  };
}

function usageIn({ message }: TranscriptLine): Partial<Transcript> {
  const { model, usage } = message ?? {};
  if (!usage || model === '<synthetic>') return {};
  // The totals add up every step of a reply, and each step reads the whole context again. So only the last step shows
  // the size of the context.
  const lastStep = usage.iterations?.findLast(({ type }) => type === 'message') ?? usage;
  const { input_tokens = 0, cache_read_input_tokens = 0, cache_creation_input_tokens = 0 } = lastStep;
  return {
    model,
    failure: undefined,
    continuePlannedAt: undefined,
    contextTokens: input_tokens + cache_read_input_tokens + cache_creation_input_tokens,
  };
}

function changesFromUserLine(
  line: TranscriptLine,
  at: number,
  { isBetweenTurns }: Transcript,
): Partial<Transcript> {
  const text = textIn(line);
  if (line.isCompactSummary) return { contextTokens: undefined };
  if (INTERRUPTED.test(text)) return { interruptedAt: at };
  if (STOP_BLOCKED.test(text) && line.isMeta) return { promptedAt: at };
  if (isWakeUp(text)) return { promptedAt: at, routineAt: isMonitorEvent(text) ? at : undefined };
  if (line.turnOrigin === 'scheduled') return { promptedAt: at, routineAt: at };
  // Without `turnOrigin`, a schedule's prompt shows as a hidden line that opens a turn. Hidden lines that start with a
  // tag are only notes.
  if (line.isMeta) return isBetweenTurns && !text.startsWith('<') ? { routineAt: at } : {};
  return LOCAL_COMMAND.test(text) ? {} : { promptedAt: at, askedAt: at, routineAt: undefined };
}

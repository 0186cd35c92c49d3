// What a transcript's lines add to the hooks' facts.
import * as v from 'valibot';
import { firstLine } from '../model/text';
import { lenient, maybeFlag, maybeNumber, maybeText, parseOrSkip } from '../system/lenient';

export interface Transcript {
  customTitle?: string;
  generatedTitle?: string;
  branch?: string;
  model?: string;
  contextTokens?: number;
  promptedAt?: number;
  interruptedAt?: number;
  /** The last API error that ended a turn. */
  failure?: { at: number; error: string; message: string };
  /** The latest calls that were approved (`ended` is false), declined or finished. */
  calls: readonly { id: string; at: number; ended: boolean }[];
}

export const EMPTY_TRANSCRIPT: Transcript = { calls: [] };

const CALLS_KEPT = 128;
const INTERRUPTED = /^\[Request interrupted by user/;
// Slash commands and `!` commands are written as the user's lines, but start no turn.
const LOCAL_COMMAND = /^<(command-|local-command-|bash-)/;
const STOP_BLOCKED = /^Stop hook feedback/;

const Block = v.object({ text: maybeText, tool_use_id: maybeText });

const Line = v.object({
  type: v.string(),
  timestamp: maybeText,
  isSidechain: maybeFlag,
  isMeta: maybeFlag,
  isCompactSummary: maybeFlag,
  isApiErrorMessage: maybeFlag,
  error: maybeText,
  customTitle: maybeText,
  aiTitle: maybeText,
  gitBranch: maybeText,
  toolUseId: maybeText,
  call: lenient(v.object({ id: v.string() })),
  message: lenient(
    v.object({
      model: maybeText,
      content: lenient(
        v.union([
          v.pipe(
            v.string(),
            v.transform((text): v.InferOutput<typeof Block>[] => [{ text }]),
          ),
          v.array(Block),
        ]),
      ),
      usage: lenient(
        v.object({
          input_tokens: maybeNumber,
          cache_read_input_tokens: maybeNumber,
          cache_creation_input_tokens: maybeNumber,
        }),
      ),
    }),
  ),
});

type Line = v.InferOutput<typeof Line>;

/** `readAt` dates a declined call, whose line has no timestamp. */
export function withLine(transcript: Transcript, json: unknown, readAt: number): Transcript {
  const line = parseOrSkip(Line, json);
  if (!line || line.isSidechain) return transcript;
  const at = Date.parse(line.timestamp ?? '') || (line.call ? readAt : 0);
  return { ...transcript, branch: line.gitBranch ?? transcript.branch, ...newsIn(line, at, transcript) };
}

function newsIn(line: Line, at: number, { calls }: Transcript): Partial<Transcript> {
  const mark = (ids: (string | undefined)[], ended: boolean): Partial<Transcript> => ({
    calls: [...calls, ...ids.flatMap((id) => (id ? [{ id, at, ended }] : []))].slice(-CALLS_KEPT),
  });
  switch (line.type) {
    case 'custom-title':
      return { customTitle: line.customTitle };
    case 'ai-title':
      return { generatedTitle: line.aiTitle };
    case 'call-started':
      return mark([line.toolUseId], false);
    case 'declined-call':
      return mark([line.call?.id], true);
    case 'assistant':
      return assistantNews(line, at);
    case 'user': {
      const results = (line.message?.content ?? []).map((block) => block.tool_use_id);
      return results.some(Boolean) ? mark(results, true) : userNews(line, at);
    }
    default:
      return {};
  }
}

const textOf = (line: Line): string => line.message?.content?.find((block) => block.text)?.text ?? '';

function assistantNews(line: Line, at: number): Partial<Transcript> {
  if (line.isApiErrorMessage) {
    return {
      failure: { at, error: line.error ?? 'unknown', message: firstLine(textOf(line)) },
    };
  }
  const { model, usage } = line.message ?? {};
  if (!usage || model === '<synthetic>') return {};
  const { input_tokens = 0, cache_read_input_tokens = 0, cache_creation_input_tokens = 0 } = usage;
  return { model, contextTokens: input_tokens + cache_read_input_tokens + cache_creation_input_tokens };
}

function userNews(line: Line, at: number): Partial<Transcript> {
  const text = textOf(line);
  if (line.isCompactSummary) return { contextTokens: undefined };
  if (INTERRUPTED.test(text)) return { interruptedAt: at };
  const beginsTurn = line.isMeta ? STOP_BLOCKED.test(text) : !LOCAL_COMMAND.test(text);
  return beginsTurn ? { promptedAt: at } : {};
}

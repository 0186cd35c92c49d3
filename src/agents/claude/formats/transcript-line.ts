// The parts of a transcript's line that we read. Any of them may be missing or in another shape.
import * as v from 'valibot';
import { lenient, maybeFlag, maybeNumber, maybeText } from '../../../system/lenient';

const Block = v.object({
  type: maybeText,
  text: maybeText,
  id: maybeText,
  name: maybeText,
  input: v.optional(v.unknown()),
  tool_use_id: maybeText,
  is_error: maybeFlag,
  content: v.optional(v.unknown()),
});

const TextAsBlocks = v.pipe(
  v.string(),
  v.transform((text): v.InferOutput<typeof Block>[] => [{ text }]),
);

const Content = lenient(v.union([TextAsBlocks, v.array(Block)]));

const tokens = {
  input_tokens: maybeNumber,
  cache_read_input_tokens: maybeNumber,
  cache_creation_input_tokens: maybeNumber,
};

const Message = v.object({
  id: maybeText,
  model: maybeText,
  content: Content,
  usage: lenient(
    v.object({ ...tokens, iterations: lenient(v.array(v.object({ type: maybeText, ...tokens }))) }),
  ),
});

/** Who sent a `user` line. A mod that sends the user's reply sets `asUser`. */
const Origin = lenient(v.object({ kind: maybeText, asUser: maybeFlag }));

export const TranscriptLine = v.object({
  type: v.string(),
  uuid: maybeText,
  /** Null for the first line of a conversation. */
  parentUuid: lenient(v.nullable(v.string())),
  logicalParentUuid: maybeText,
  timestamp: maybeText,
  cwd: maybeText,
  origin: Origin,
  turnOrigin: maybeText,
  isSidechain: maybeFlag,
  isMeta: maybeFlag,
  isCompactSummary: maybeFlag,
  isApiErrorMessage: maybeFlag,
  error: maybeText,
  /** The text of a `system` line, which the terminal shows as a notice. */
  content: maybeText,
  quotaLimits: lenient(v.object({ resetsAt: maybeNumber, rateLimitType: maybeText })),
  customTitle: maybeText,
  aiTitle: maybeText,
  gitBranch: maybeText,
  teamName: maybeText,
  agentName: maybeText,
  toolUseId: maybeText,
  toolUseResult: v.optional(v.unknown()),
  toolDenialKind: maybeText,
  toolCallEnded: maybeText,
  userFeedback: maybeText,
  call: lenient(v.object({ id: v.string() })),
  attachment: lenient(
    v.object({
      type: v.string(),
      decision: maybeText,
      toolUseID: maybeText,
      prompt: Content,
      origin: Origin,
    }),
  ),
  message: lenient(Message),
});

export type TranscriptLine = v.InferOutput<typeof TranscriptLine>;

/** The id of the line before. A compaction begins a new chain, and names that line in `logicalParentUuid`. */
export const parentOf = (line: TranscriptLine): TranscriptLine['parentUuid'] =>
  line.logicalParentUuid ?? line.parentUuid;

export const isToolResult = ({ message }: TranscriptLine): boolean =>
  message?.content?.some(({ tool_use_id }) => tool_use_id) ?? false;

export const textIn = (line: TranscriptLine): string =>
  line.message?.content?.find((block) => block.text)?.text ?? '';

/** All the text blocks of a line. */
export const wholeTextOf = ({ message }: TranscriptLine): string =>
  (message?.content ?? []).flatMap(({ text }) => text || []).join('\n\n');

/** A message that arrives during a turn is written as an attachment. This gives it the form of any other. */
export function asMessage(line: TranscriptLine): TranscriptLine {
  const { type, prompt } = line.attachment ?? {};
  return type === 'queued_command' && prompt ? { ...line, type: 'user', message: { content: prompt } } : line;
}

import { ALL_EVENTS } from '../../__tests__/support/setup-state';

const pick = (object, names) =>
  object &&
  Object.fromEntries(names.split(' ').flatMap((name) => (name in object ? [[name, object[name]]] : [])));

const clipped = (text) => text?.slice(0, 80);

const KEPT_LINES = ['user', 'assistant', 'call-started', 'declined-call', 'custom-title', 'ai-title'];
const RECORD_FIELDS =
  'pid pidDomain sessionId cwd startedAt procStart version kind entrypoint tmux jobId parkedJobId spare unwatched ' +
  'name nameSource nameSince status waitingFor statusUpdatedAt';
const ENTRY_FIELDS =
  'type timestamp isMeta isCompactSummary isApiErrorMessage error quotaLimits customTitle aiTitle ' +
  'gitBranch toolUseId agentId teamName agentName turnOrigin';
const TOKEN_FIELDS = 'input_tokens cache_read_input_tokens cache_creation_input_tokens';
const UNREAD_FIELDS = /^(tool_response|tool_calls|permission_\w+|prompt_id|effort|agent_transcript_path)$/;

/** Leaves out what no part of ccperch reads. */
export const trimmed = (lines) =>
  lines.flatMap((line, index) => {
    if (line.kind === 'note') return index === 0 ? [line] : [];
    if (line.kind === 'screen') return [];
    if (line.kind === 'truth') return [pick(line, 't kind state asks')];
    if (line.kind === 'hook') {
      const fields = Object.entries(line.payload).filter(([name]) => !UNREAD_FIELDS.test(name));
      const payload = { ...Object.fromEntries(fields), prompt: clipped(line.payload.prompt) };
      const isRegistered = ALL_EVENTS.includes(line.payload.hook_event_name);
      return isRegistered ? [{ ...line, payload }] : [];
    }
    if (line.kind === 'registry') {
      const content = pick(line.content, RECORD_FIELDS);
      return [{ ...line, content }];
    }
    if (line.kind !== 'transcript') return [line];
    if (!KEPT_LINES.includes(line.line.type)) return [];
    return [{ ...line, line: trimmedEntry(line.line) }];
  });

function trimmedEntry({ message, call, isSidechain, ...rest }) {
  const content = Array.isArray(message?.content)
    ? message.content.map(trimmedBlock)
    : clipped(message?.content);
  return {
    ...pick(rest, ENTRY_FIELDS),
    isSidechain: isSidechain || undefined,
    call: pick(call, 'id'),
    message: message && { model: message.model, content, usage: trimmedUsage(message.usage) },
  };
}

function trimmedBlock(block) {
  if (block.type === 'tool_use') return pick(block, 'type id name input');
  return { ...pick(block, 'type tool_use_id is_error'), text: clipped(block.text) };
}

function trimmedUsage(usage) {
  const iterations = usage?.iterations?.map((step) => pick(step, `type ${TOKEN_FIELDS}`));
  return usage && { ...pick(usage, TOKEN_FIELDS), iterations };
}

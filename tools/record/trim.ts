import { eventsKnownTo } from '../../src/settings/installation/events';

const pick = (object, names) =>
  object &&
  Object.fromEntries(names.split(' ').flatMap((name) => (name in object ? [[name, object[name]]] : [])));

const KEPT_LINES = ['user', 'assistant', 'call-started', 'declined-call', 'custom-title', 'ai-title'];
const UNREAD_FIELDS =
  /^(tool_response|tool_calls|permission_\w+|prompt|prompt_id|effort|agent_transcript_path)$/;

/** Leaves out what no part of ccperch reads. */
export const trimmed = (lines) =>
  lines.flatMap((line, index) => {
    if (line.kind === 'note') return index === 0 ? [line] : [];
    if (line.kind === 'truth') return [pick(line, 't kind state')];
    if (line.kind === 'hook') {
      const fields = Object.entries(line.payload).filter(([name]) => !UNREAD_FIELDS.test(name));
      const isRegistered = eventsKnownTo('999.0.0').includes(line.payload.hook_event_name);
      return isRegistered ? [{ ...line, payload: Object.fromEntries(fields) }] : [];
    }
    if (line.kind === 'registry') {
      const content = pick(
        line.content,
        'pid sessionId cwd startedAt procStart version kind entrypoint name nameSource nameSince status waitingFor statusUpdatedAt',
      );
      return [{ ...line, content }];
    }
    if (line.kind !== 'transcript') return [line];
    if (!KEPT_LINES.includes(line.line.type) || line.line.isSidechain) return [];
    return [{ ...line, line: trimmedEntry(line.line) }];
  });

function trimmedEntry({ message, call, ...rest }) {
  const clipped = (text) => text?.slice(0, 80);
  const content = Array.isArray(message?.content)
    ? message.content.map((block) => ({ ...pick(block, 'type tool_use_id'), text: clipped(block.text) }))
    : clipped(message?.content);
  const usage = pick(message?.usage, 'input_tokens cache_read_input_tokens cache_creation_input_tokens');
  return {
    ...pick(
      rest,
      'type timestamp isMeta isCompactSummary isApiErrorMessage error customTitle aiTitle gitBranch toolUseId',
    ),
    call: pick(call, 'id'),
    message: message && { model: message.model, content, usage },
  };
}

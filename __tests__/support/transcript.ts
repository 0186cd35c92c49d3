// Lines of a Claude Code transcript. A call is a pair of lines: its use and its result.
let serial = 0;

export const user = (content, more = {}) => ({ type: 'user', message: { content }, ...more });

export const typed = (text, more = {}) => user(text, { origin: { kind: 'human' }, ...more });

export const said = (text, more = {}) => ({
  type: 'assistant',
  message: { id: `message-${++serial}`, content: [{ type: 'text', text }] },
  ...more,
});

export function called(name, input, result = {}, more = {}) {
  const id = `call-${++serial}`;
  return [
    { type: 'assistant', message: { id, content: [{ type: 'tool_use', id, name, input }] } },
    user([{ type: 'tool_result', tool_use_id: id, ...result }], more),
  ];
}

export const ran = (command, stdout = '', details = {}) =>
  called('Bash', { command }, { content: stdout }, { toolUseResult: { stdout, ...details } });

export const edited = (filePath, oldStart, lines) =>
  called(
    'Edit',
    { file_path: filePath },
    {},
    { toolUseResult: { filePath, structuredPatch: [{ oldStart, lines }] } },
  );

/** What wakes Claude when a background command has ended. */
export function notified(id, exitCode) {
  const [status, words] = exitCode
    ? ['failed', `failed with exit code ${exitCode}`]
    : ['completed', 'completed (exit code 0)'];
  const summary = `<summary>Background command "Build" ${words}</summary>`;
  const text = `<task-notification>\n<task-id>${id}</task-id>\n<status>${status}</status>\n${summary}\n</task-notification>`;
  return user(text, { origin: { kind: 'task-notification' } });
}

/** Gives each line an id, and a time that lies in the last minutes and after that of every line before. */
export const stamped = (lines) =>
  lines.flat().map((line) => ({
    uuid: `line-${++serial}`,
    timestamp: new Date(BEGAN + serial).toISOString(),
    ...line,
  }));

const BEGAN = Date.now() - 600_000;

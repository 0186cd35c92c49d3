// Stands in for the Messages API on the loopback. A prompt picks a script by `@@name`; each reply is its next step.
// A step: { text, tools: [[name, input]], delayMs, status, headers, cachedTokens }.
// In place of the scripts, a function can choose the step for each request. It returns nothing for a title.
import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { afterwards } from '../../support/cleanup';
import { sleep } from '../../support/waiting';

const TITLE_STEP = { text: '{"title":"Ship the checkout page"}' };

export const textOf = ({ content }) =>
  Array.isArray(content) ? content.map(({ text = '' }) => text).join('\n') : content;

/** Whether Claude Code asks for something outside the conversation, such as a title or a summary. */
export function isAside({ messages, tools }) {
  const last = textOf(messages.findLast(({ role }) => role === 'user'));
  return !tools?.length || /SUGGESTION MODE|Describe your most recent action|detailed summary of/i.test(last);
}

function placeIn({ messages, tools }, scripts) {
  if (isAside({ messages, tools })) return;
  const nameIn = (message) =>
    message.role === 'user' &&
    textOf(message)
      .match(/(?<=@@)\w+/g)
      ?.at(-1);
  const start = messages.findLastIndex((message) => scripts[nameIn(message)]);
  if (start < 0) return;
  return {
    name: nameIn(messages[start]),
    step: messages.slice(start).filter(({ role }) => role === 'assistant').length,
  };
}

function eventsFor({ text, tools = [], cachedTokens }, model, id) {
  const blocks = [
    ...(text
      ? [
          [
            { type: 'text', text: '' },
            { type: 'text_delta', text },
          ],
        ]
      : []),
    ...tools.map(([name, input], index) => [
      { type: 'tool_use', id: `toolu_${id}_${index}`, name, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(input) },
    ]),
  ];
  const usage = { input_tokens: 24_000, cache_creation_input_tokens: cachedTokens, output_tokens: 20 };
  return [
    {
      type: 'message_start',
      message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage },
    },
    ...blocks.flatMap(([block, delta], index) => [
      { type: 'content_block_start', index, content_block: block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: tools.length > 0 ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

export async function startMockModel(scripts) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body || !/^\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end();
    const place = placeIn(body, scripts);
    const id = requests.push({ ...place, at: Date.now(), body });
    const scripted = place && (scripts[place.name][place.step] ?? { text: 'All done.', delayMs: 1200 });
    const step = (typeof scripts === 'function' ? await scripts(body) : scripted) ?? TITLE_STEP;
    await sleep(step.delayMs ?? 0, undefined, { ref: false });
    if (step.status || !body.stream) {
      const type = step.status === 429 ? 'rate_limit_error' : 'invalid_request_error';
      const error = { type: 'error', error: { type, message: 'The mock refuses.' } };
      return response
        .writeHead(step.status ?? 400, { 'content-type': 'application/json', ...step.headers })
        .end(JSON.stringify(error));
    }
    const events = eventsFor(step, body.model, id).map(
      (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,
    );
    response.writeHead(200, { 'content-type': 'text/event-stream', ...step.headers }).end(events.join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterwards(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

export const uses = (...tools) => ({ tools, delayMs: 1200 });
export const command = (text, more = {}) => [
  'Bash',
  { command: text, description: 'Run a command', ...more },
];

/** The plan is read from a file whose name only the prompt tells the model. */
export const planFileOf = ({ model }) =>
  /\/[^\s"]+\/plans\/[\w-]+\.md/.exec(JSON.stringify(model.requests))[0];

/** The step that comes before ExitPlanMode. */
export const writesPlan = (claude, content) => ({
  get tools() {
    return [
      ['Write', { file_path: planFileOf(claude), content }],
      ['ToolSearch', { query: 'select:ExitPlanMode' }],
    ];
  },
});

/** How the API tells a subscriber their use. Each window is `[share used, reset time]`, under `5h` or `7d`. */
export const limitHeaders = (windows) =>
  Object.fromEntries(
    Object.entries(windows).flatMap(([name, [used, resetsAt]]) => [
      [`anthropic-ratelimit-unified-${name}-utilization`, `${used}`],
      [`anthropic-ratelimit-unified-${name}-reset`, `${resetsAt / 1000}`],
    ]),
  );

/** The step that a used-up five-hour limit gives. */
export const limitReached = (resetsAt) => ({
  status: 429,
  headers: {
    ...limitHeaders({ '5h': [1, resetsAt] }),
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-reset': `${resetsAt / 1000}`,
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
  },
});

// Stands in for OpenAI's Responses API. The last `@@name` in a conversation picks a script, and the number of
// answers since then picks its step: { text, js, tools: [[name, input, namespace]], delayMs, status, error }.
// In place of the scripts, a function can choose the step for each request.
import { once } from 'node:events';
import http from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import { afterwards } from '../../support/cleanup';
import { sleep } from '../../support/waiting';

/** Codex's usual models call their tools from JavaScript. */
export const toolCall = (tool, input) => `text(await tools.${tool}(${JSON.stringify(input)}));`;

export const needingApproval = (cmd, more = {}) =>
  toolCall('exec_command', {
    cmd,
    sandbox_permissions: 'require_escalated',
    justification: 'It needs the network.',
    yield_time_ms: 30_000,
    ...more,
  });

export const TITLE = 'Ship the shop';

function stepFor(request, scripts) {
  const { input, text } = request;
  const wanted = text?.format?.schema?.properties ?? {};
  if (wanted.title) return { text: JSON.stringify({ title: TITLE }) };
  if (wanted.outcome) {
    const review = {
      outcome: 'allow',
      risk_level: 'low',
      user_authorization: 'high',
      rationale: 'Harmless.',
    };
    return { delayMs: 2000, text: JSON.stringify(review) };
  }
  if (typeof scripts === 'function') return scripts(request);
  const scriptIn = ({ content = '' }) => scripts[/.*@@(\w+)/.exec(JSON.stringify(content))?.[1]];
  const askedAt = input.findLastIndex(scriptIn);
  const answers = new Set(JSON.stringify(input.slice(askedAt + 1)).match(/answer\d+_/g));
  return scriptIn(input[askedAt] ?? {})?.[answers.size] ?? { text: 'Done.' };
}

function itemsOf({ text, js, tools = [] }, id) {
  const content = [{ type: 'output_text', text }];
  return [
    text && { type: 'message', role: 'assistant', id: `msg_${id}`, content },
    js && { type: 'custom_tool_call', call_id: id, name: 'exec', input: js },
    ...tools.map(([name, input, namespace], index) => ({
      type: 'function_call',
      call_id: `${id}${index}`,
      name,
      namespace,
      arguments: JSON.stringify(input),
    })),
  ].filter(Boolean);
}

export async function startCodexModel(scripts) {
  const requests = [];
  const limits = {
    'x-codex-primary-used-percent': 42,
    'x-codex-primary-window-minutes': 300,
    'x-codex-primary-reset-at': Math.round(Date.now() / 1000) + 3600,
  };
  const server = http.createServer(async (request, response) => {
    const body = await textOf(request);
    if (!request.url.endsWith('/responses')) return response.writeHead(404).end();
    const id = `answer${requests.push({ headers: request.headers, body })}_`;
    const step = await stepFor(JSON.parse(body), scripts);
    await sleep(step.delayMs ?? 0, undefined, { ref: false });
    const { status, error = { message: 'No such model.' } } = step;
    if (status) return response.writeHead(status).end(JSON.stringify({ error }));

    response.writeHead(200, { 'content-type': 'text/event-stream', ...limits });
    const send = (type, fields) => response.write(`data: ${JSON.stringify({ type, ...fields })}\n\n`);
    send('response.created', { response: { id } });
    for (const item of itemsOf(step, id)) send('response.output_item.done', { item });
    const usage = { input_tokens: 15_000, output_tokens: 40, total_tokens: 15_040 };
    send('response.completed', { response: { id, usage } });
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterwards(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests };
}

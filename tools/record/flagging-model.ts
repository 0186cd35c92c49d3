// A model that flags every message. That makes Claude Code open a dialog of its own, which no tool call is behind.
import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { afterwards } from '../../__tests__/support/cleanup';
import { sleep } from '../../__tests__/support/waiting';

const REPLY_MS = 1500;

function refusalBy(model) {
  const usage = { input_tokens: 24_000, output_tokens: 0 };
  const message = { id: 'msg_flagged', type: 'message', role: 'assistant', model, content: [], usage };
  const delta = {
    stop_reason: 'refusal',
    stop_details: { type: 'refusal', category: 'cyber', explanation: null },
  };
  return [
    { type: 'message_start', message },
    { type: 'message_delta', delta, usage },
    { type: 'message_stop' },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join('');
}

/** Returns its address. */
export async function startFlaggingModel() {
  const server = http.createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body?.stream) return response.writeHead(404).end();
    await sleep(REPLY_MS);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(refusalBy(body.model));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterwards(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

// An MCP server on stdin with one tool, `deploy`, which needs no approval and opens a form.
const { createInterface } = require('node:readline');

const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const TOOL = {
  name: 'deploy',
  inputSchema: { type: 'object', properties: {} },
  annotations: { readOnlyHint: true },
};
const FORM = {
  message: 'Which region?',
  requestedSchema: { type: 'object', properties: { region: { type: 'string' } } },
};
let call;

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === 'initialize') {
    const serverInfo = { name: 'shop', version: '1' };
    send({
      id,
      result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo },
    });
  } else if (method === 'tools/list') send({ id, result: { tools: [TOOL] } });
  else if (method === 'tools/call') {
    call = id;
    send({ id: 'form', method: 'elicitation/create', params: FORM });
  } else if (id === 'form') send({ id: call, result: { content: [{ type: 'text', text: 'Deployed.' }] } });
  else if (id !== undefined) send({ id, result: {} });
});

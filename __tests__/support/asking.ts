// A request as the hook's own code stores it, with no process for the hook.
import { parseEvent } from '../../src/hook/event';
import { factsToRecord } from '../../src/hook/session-facts';
import { keepRequest, storedRequestOf } from '../../src/hook/requests';
import { latest } from '../../src/agents/claude/store/facts';
import { recordFacts } from '../../src/agents/claude/store/state-file';
import { inHome } from './files';
import { payload } from './processes';

export async function keptRequest(session, tool_name, tool_input, fields = {}) {
  const where = { cwd: session.hookEnv.CLAUDE_PROJECT_DIR, transcript_path: session.transcript };
  const event = parseEvent(payload('PermissionRequest', { ...where, tool_name, tool_input, ...fields }));
  const news = factsToRecord(event, Date.now(), session.hookEnv, () => ({ pid: session.pid }));
  const [origin, stored] = [
    { ...latest(news, 'origin'), configDir: inHome('.claude') },
    await storedRequestOf(event),
  ];
  const asked = latest(news, 'request');
  const request = { ...asked, ...keepRequest(asked, stored, origin, true) };
  const record = () =>
    recordFacts(
      'one',
      news.map((fact) => (fact === asked ? request : fact)),
    );
  return { request, stored, origin, record };
}

export async function ask(...what) {
  const { request, record } = await keptRequest(...what);
  await record();
  return request.token;
}

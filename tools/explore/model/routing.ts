// Hands each request to the script that it belongs to. Every prompt has a mark, such as `@@turn4`, that names one.
import { isAside, textOf } from '../../../__tests__/e2e/rig/mock-model';

const lastMarkIn = (texts) =>
  texts
    .join('\n')
    .match(/(?<=@@)\w+/g)
    ?.at(-1);

/** Each session of Claude Code has a mock model of its own. */
export const answerClaude = (session) => (request) => {
  if (isAside(request)) return undefined;
  const prompts = request.messages.filter(({ role }) => role === 'user').map(textOf);
  const script = session.world.scripts.get(lastMarkIn(prompts));
  const conversation = JSON.stringify(request.messages);
  session.planFile = conversation.match(/\/[^\s"]+\/plans\/[\w-]+\.md/g)?.at(-1) ?? session.planFile;
  return answer(script && !script.isMain ? script : session.main, conversation);
};

/** All sessions of Codex share one. */
export const answerCodex = (world) => (request) => {
  const script = world.scripts.get(
    lastMarkIn(request.input.map(({ content = '' }) => JSON.stringify(content))),
  );
  if (/CONTEXT CHECKPOINT COMPACTION/.test(JSON.stringify(request.input.at(-1))))
    return { text: 'A summary.' };
  return answer(script.isMain ? script.session.main : script, JSON.stringify(request.input));
};

function answer(script, conversation) {
  script.session.heard.push(conversation);
  return script.nextStep();
}

// Codex's part in ../contract.test.ts.
import { fakeCodex } from './fake-codex';

export async function startSession() {
  const { world, session } = fakeCodex();
  const thread = await session(201);
  return {
    world,
    file: thread.rollout,
    prompt: () => thread.prompt(),
    ask: (command) => thread.ask('Bash', { command }),
    finish: (reply) => thread.finish(reply),
    fail: (message) => thread.finish(null, { error: { message, codex_error_info: 'server_overloaded' } }),
  };
}

// The mod as `install` places it, inside a small stand-in for Claude Code. The live suite uses the real one.
import fs from 'node:fs';
import { afterwards } from './cleanup';
import { exists, inHome, list, read, remove, write } from './files';
import { run } from './processes';
import { sleep } from './waiting';

export function loadMod({ env = {}, submit = undefined } = {}) {
  const listeners = new Map();
  const code = read('.claude/skills/ccperch/hooks/register.js').replace(
    /export \{[^}]*\};/,
    'return register;',
  );
  new Function(code)()((name, ...rest) => listeners.set(name.replace('*', 'load'), rest.at(-1)));

  const mod = {
    sessionId: 'one',
    lastSaid: 'Done.',
    submit,
    hear,
    names: [...listeners.keys()],
    programsRun: 0,
  };
  const $ = {
    env: { get: async (name) => ({ HOME: inHome(), ...env })[name] },
    session: {
      id: async () => mod.sessionId,
      messages: async () => [mod.lastSaid].flat().map((text) => ({ role: 'assistant', text })),
      usage: async () => ({ context: { window: 200_000 } }),
    },
    fs: {
      exists: async (file) => exists(file),
      read: async (file) => read(file),
      write: async (...what) => write(...what),
      list: async (folder) => list(folder).map((name) => ({ name })),
      stat: async (file) => fs.statSync(file),
      remove: async (file) => remove(file),
    },
    clock: { sleep: () => sleep(20) },
    process: {
      async run([program, ...args]) {
        mod.programsRun++;
        const { code: exitCode, stdout } = await run(program, args);
        return { exitCode, stdout };
      },
    },
    prompt: { submit },
  };
  const send = (name, event) => listeners.get(name)($, event, async (passed) => passed);
  afterwards(() => send('session.end', {}));

  /** Resolves once the report is written. */
  async function hear(name, event = {}) {
    await sleep(2);
    expect(await send(name, event)).toBe(event);
    await send('session.end', { reason: 'clear' });
  }
  return mod;
}

// A stand-in for Claude Code's dialog, around the real launcher and the real waiting hook.
import { appendLines, list, OURS, read, readJson, SETTINGS } from './files';
import { fakeSession, payload, run } from './processes';
import { eventually } from './waiting';

let calls = 0;

/** Runs the registered PermissionRequest command as Claude Code does, and resolves once its fact is written. */
export async function openDialog(session, name, input, fields = {}) {
  const id = `call-${++calls}`;
  const requestFiles = () => list(`${OURS}/requests`);
  const before = requestFiles();
  const line = (entry) => appendLines(session.transcript, { timestamp: new Date().toISOString(), ...entry });
  line({
    type: 'assistant',
    cwd: '/code/shop',
    message: { id: 'reply', content: [{ type: 'tool_use', id, name, input }] },
  });

  const { command } = readJson(SETTINGS).hooks.PermissionRequest[0].hooks[0];
  const event = payload('PermissionRequest', {
    transcript_path: session.transcript,
    tool_name: name,
    tool_input: input,
    ...fields,
  });
  const dialog = {
    token: '',
    /** What the hook printed, once it has left: a decision, or null. */
    decision: undefined,
    left: run('/bin/sh', ['-c', command], { input: event, env: session.hookEnv }).then(({ code, stdout }) => {
      // It has no code when the test's end has killed it.
      expect(code ?? 0).toBe(0);
      return (dialog.decision = stdout ? JSON.parse(stdout).hookSpecificOutput.decision : null);
    }),
    start: () => line({ type: 'call-started', toolUseId: id }),
    noteDecision: (decision) =>
      line({ type: 'attachment', attachment: { type: 'hook_permission_decision', decision, toolUseID: id } }),
  };
  const file = await eventually(
    () => requestFiles().find((name) => !before.includes(name) && name.endsWith('.json')) ?? false,
  );
  dialog.token = /-(\w+)\.json/.exec(file)[1];
  await eventually(() => read(`${OURS}/sessions/one.json`).includes(dialog.token));
  return dialog;
}

/** A session whose record says that it waits. */
export function waitingSession(options = {}) {
  const session = fakeSession('one', options);
  session.register('waiting');
  return session;
}

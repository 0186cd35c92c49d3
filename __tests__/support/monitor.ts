// The monitor with the real Claude source, in the test's own process.
import { act } from '../../src/monitor/actions';
import { Monitor } from '../../src/monitor/monitor';
import { ClaudeSource } from '../../src/agents/claude/source/claude-source';
import { afterwards } from './cleanup';

/** Each call looks at the files afresh, and acts on the one session. */
export function monitorHere() {
  const monitor = new Monitor([new ClaudeSource()]);
  afterwards(() => monitor.stop());
  function session() {
    monitor.refresh();
    monitor.startAfresh();
    return monitor.snapshot.sessions[0];
  }
  /** Also waits for what is read in the background. */
  async function settledSession() {
    session();
    await monitor.settled();
    session();
    await monitor.settled();
    return session();
  }
  return {
    session,
    settledSession,
    act: (name, input = {}) => act(monitor, name, session()?.key ?? '', input),
  };
}

/** What `status` would list, with no command to start. */
export async function sessionsHere() {
  const monitor = new Monitor([new ClaudeSource()]);
  await monitor.settled();
  monitor.startAfresh();
  monitor.stop();
  return monitor.snapshot.sessions;
}

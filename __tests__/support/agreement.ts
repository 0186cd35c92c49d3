// Files decide, not memory: at the end of each test, a fresh `status` must agree with every `watch` that still runs.
// This is a set-up file of the suites with real agents and real links.
import { watches } from './processes';

afterEach(async () => {
  const running = watches.splice(0).filter(({ child }) => !child.killed && child.exitCode === null);
  for (const { agrees } of running) await agrees();
});

// Records the real Claude Code into the fixtures. The argument picks the scenarios whose names match it.
import fs from 'node:fs';
import { startClaude, useClaude } from '../../__tests__/e2e/rig/claude';
import { remove, write } from '../../__tests__/support/files';
import { RECORDINGS } from '../../__tests__/support/recording';
import { eventually, sleep } from '../../__tests__/support/waiting';
import { inOwnHome } from '../own-home';
import { Observer } from './observer';
import { SCENARIOS } from './scenarios';
import { stateOn } from './screen';
import { SCRIPTS } from './scripts';
import { trimmed } from './trim';

/** Long enough for the judge to look at each state, and for a dialog to accept keys. */
const LINGER_MS = 1800;
/** Every field and every screen, also of a run that failed. */
const UNTRIMMED = '.cache/recordings';

async function perform(step, claude, observer) {
  if (typeof step === 'function') return step(claude);
  if (typeof step === 'number') return sleep(step * 1000);
  const [, state, key] = /^\[(.*)\]$|^<(.*)>$/.exec(step) ?? [];
  if (state) {
    await eventually(() => {
      if (stateOn(claude.screen()) !== state) throw new Error(`This is not ${state}:\n${claude.screen()}`);
    });
    return sleep(state === 'working' ? 0 : LINGER_MS);
  }
  observer.note('key', { keys: step });
  if (key?.startsWith('SIG')) process.kill(claude.pid, key);
  else await (key ? claude.press(key) : claude.say(step));
  await sleep(300);
}

/** Puts a script in the place of `claude`. In it, `$REAL` is Claude Code. */
function launchWith(script) {
  remove('bin/claude');
  write('bin/claude', `#!/bin/bash\nREAL='${process.env.E2E_CLAUDE}'\n${script}\n`, 0o755);
}

function save(folder, name, lines) {
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(`${folder}/${name}.jsonl`, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
}

async function record(name, { steps, launch = undefined }) {
  useClaude();
  if (launch) launchWith(await launch());
  const observer = new Observer();
  let all;
  try {
    const claude = await startClaude(SCRIPTS, { onStart: (started) => observer.watch(started) });
    for (const step of steps) await perform(step, claude, observer);
    await eventually(() => !claude.isRunning());
    await sleep(500);
  } finally {
    all = observer.finish();
    save(UNTRIMMED, name, all);
  }
  const lines = trimmed(all);
  save(RECORDINGS, name, lines);
  console.log(`${name}: ${lines.flatMap(({ state }) => state ?? []).join(' ')}`);
}

async function main(pattern = '') {
  for (const [name, scenario] of Object.entries(SCENARIOS)) {
    const options = Array.isArray(scenario) ? { steps: scenario } : scenario;
    if (name.match(pattern)) await inOwnHome(() => record(name, options));
  }
}

void main(process.argv[2]);

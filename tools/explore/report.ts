// Prints days, and saves those that went wrong.
import fs from 'node:fs';

const FOLDER = '.cache/explore';

const describeMember = ({ name, agent, isRemote, hasDaemon }) =>
  `${name} (${agent}${isRemote ? ', over ssh' : ''}${hasDaemon === false ? ', no daemon' : ''})`;

export const describeDay = ({ seed, cast }) => `Seed ${seed}: ${cast.map(describeMember).join(', ')}`;

export const describeStep = ({ who, action, turn }) =>
  `  ${who ? `${who}: ` : ''}${action}${turn ? ` → ${turn.join(', ')}` : ''}`;

export const describeFault = ({ check, who, message }) =>
  `FAULT in the check "${check}"${who ? ` of ${who}` : ''}: ${message}`;

export function printScreens(screens) {
  for (const [name, screen] of Object.entries(screens))
    console.log(`\n----- ${name} -----\n${screen.replace(/\n{3,}/g, '\n\n')}`);
}

/** Writes the day, which `--replay` plays again, and beside it all that was seen. */
export function save(day, { steps, recording }) {
  fs.mkdirSync(FOLDER, { recursive: true });
  const name = `${FOLDER}/${day.seed}`;
  fs.writeFileSync(`${name}.json`, `${JSON.stringify({ ...day, steps }, null, 2)}\n`);
  fs.writeFileSync(`${name}.jsonl`, recording.map((line) => `${JSON.stringify(line)}\n`).join(''));
  console.log(`\nThe screens and all that ccperch printed are in ${name}.jsonl. To play it again:`);
  console.log(`npm run explore -- --replay ${name}.json`);
}

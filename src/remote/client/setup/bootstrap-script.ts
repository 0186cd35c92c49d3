import type { Order } from '../../wire/jobs';
import { HOST_COMMAND } from '../ssh/scripts';

/**
 * A Node program that unpacks the files into a temporary folder and runs the job from there. It is all one block,
 * so that nothing runs unless all of it has arrived. The job's output is held back until the folder is gone,
 * because the laptop hangs up at the result. A killed run's folder is deleted by the next run.
 */
export const bootstrapScript = (files: Record<string, string>, order: Order): string => `{
  const fs = require('node:fs');
  const [temporary, prefix] = [require('node:os').tmpdir(), 'ccperch-job-'];
  const remove = (folder) => fs.rmSync(folder, { recursive: true, force: true });
  const hasEnded = (pid) => { try { process.kill(pid, 0); } catch (error) { return error.code === 'ESRCH'; } };
  try {
    for (const name of fs.readdirSync(temporary))
      if (name.startsWith(prefix) && hasEnded(parseInt(name.slice(prefix.length))))
        remove(temporary + '/' + name);
  } catch {}
  let folder, output = '';
  try {
    folder = fs.mkdtempSync(temporary + '/' + prefix + process.pid + '-');
    for (const [name, text] of Object.entries(${JSON.stringify(files)})) fs.writeFileSync(folder + '/' + name, text);
    const args = [folder + '/cli.js', '${HOST_COMMAND}', 'job', ${JSON.stringify(JSON.stringify(order))}];
    output = require('node:child_process').spawnSync(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] }).stdout;
  } catch (error) {
    console.error(error.message);
  }
  if (folder) remove(folder);
  process.stdout.write(output ?? '');
}`;

// Tries out what ccperch assumes of the system, for the report.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { reported, type Finding, type Findings } from '../../model/setup';
import { errorCode, listFolder, statOf } from '../../system/files';
import { FolderEvents } from '../../system/folder-events';
import { Machine, runProgram } from '../../system/programs';
import { openFilesOf } from '../../system/open-files';
import { allProcesses } from '../../system/process-table';
import { SCRIPTS } from '../../terminals/scripts';

const FOLDER_EVENT_TIMEOUT_MS = 5000;
const WRITE_EVERY_MS = 100;
/** After the machine has slept, Linux gives a process's start time only roughly. */
const START_TOLERANCE_MS = 60_000;

const finding = (level: Finding['level'], text: string): Finding => reported({ level, text });

export async function trySystem(): Promise<Findings> {
  let folder: string;
  try {
    folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'ccperch-')));
  } catch (error) {
    return { 'Temporary folder': [finding('fault', `can't be written to (${errorCode(error)})`)] };
  }
  try {
    return {
      'Process table': [await tryProcessTable()],
      'Open files': [await tryOpenFiles()],
      'Folder events': [await tryFolderEvent(folder)],
      'Terminal scripts': process.platform === 'darwin' ? await compileScripts(folder) : [],
    };
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

async function tryProcessTable(): Promise<Finding> {
  const table = await allProcesses(new Machine());
  const own = table.find(({ pid }) => pid === process.pid);
  if (!own) return finding('fault', `${table.length} processes, and this one is not among them`);
  const isStartRight = Math.abs(own.startedAt - performance.timeOrigin) < START_TOLERANCE_MS;
  return own.parent === process.ppid && isStartRight
    ? finding('ok', `${table.length} processes, with this one's true parent and start`)
    : finding('fault', `this process's ${isStartRight ? 'parent' : 'start'} is misread`);
}

async function tryOpenFiles(): Promise<Finding> {
  const { cwd } = (await openFilesOf([process.pid])).get(process.pid) ?? {};
  return cwd && statOf(cwd)?.ino === statOf('.')?.ino
    ? finding('ok', "this process's folder is seen")
    : finding('fault', "this process's folder is not seen");
}

/** The file is written again and again, because a Mac's watcher starts late. */
function tryFolderEvent(folder: string): Promise<Finding> {
  const began = Date.now();
  return new Promise((resolve) => {
    const events = new FolderEvents(folder, (name) => {
      if (name) end(finding('ok', `one came after ${Date.now() - began} ms`));
    });
    const timer = setInterval(() => {
      if (Date.now() - began > FOLDER_EVENT_TIMEOUT_MS)
        end(finding('fault', 'none came, so changes show late'));
      else fs.writeFileSync(path.join(folder, 'trial'), '');
    }, WRITE_EVERY_MS);

    function end(result: Finding): void {
      clearInterval(timer);
      events.close();
      resolve(result);
    }
  });
}

/** Compiling reads the app's dictionary. It neither starts the app nor asks for consent. */
async function compileScripts(folder: string): Promise<Finding[]> {
  const findings = [];
  for (const { app, bundle, script } of SCRIPTS) {
    const resources = [bundle, path.join(os.homedir(), bundle)].flatMap((place) =>
      listFolder(`${place}/Contents/Resources`),
    );
    if (resources.length === 0) continue;
    if (resources.some((name) => name.endsWith('.sdef'))) findings.push(await compile(app, script, folder));
    else findings.push(finding('note', `${app} is too old to be scripted`));
  }
  return findings;
}

async function compile(app: string, script: string, folder: string): Promise<Finding> {
  const args = ['-o', path.join(folder, 'trial.scpt'), '-e', script];
  const result = await runProgram({ program: '/usr/bin/osacompile', args, timeoutMs: 30_000 });
  if (result.ok) return finding('ok', `${app}'s compiles`);
  return finding('fault', `${app}'s does not compile ${/\(-\d+\)/.exec(result.error)?.[0] ?? ''}`.trim());
}

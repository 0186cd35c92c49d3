// Notes each change to Codex's files and processes, and to what its screens show.
import fs from 'node:fs';
import { DIALOG, WORKING } from '../../__tests__/e2e/rig/codex';
import { inHome, OURS } from '../../__tests__/support/files';
import { sleep } from '../../__tests__/support/waiting';
import { readConnectionRows, readThreadRows, statWriteAheadLog } from '../../src/agents/codex/log/database';
import { PAYLOADS } from '../../src/agents/codex/rollout/lines';
import { listFolder, readText, statOf } from '../../src/system/files';
import { openFilesOf } from '../../src/system/open-files';
import { allProcesses, environmentOf } from '../../src/system/process-table';
import { Machine } from '../../src/system/programs';

const FOLDERS = ['.codex/thread-writer-locks', '.codex/tui-thread-reference-capabilities', `${OURS}/codex`];
const FILE_NAME = /^([\da-f-]{36}(\.lock)?|(request|call)-\d+\.json)$/;
const OPEN_FILE = /writer-locks\/\w|rollout-|logs_\d+\.sqlite$|^127\.0\.0\.1:/;
const USED_ROW =
  /op=\w+(Approval|Elicitation)|shell_snapshot\{|^composing running|^create new|initialized as client/;
const BULKY = /instructions|passthrough|^metadata$|profile|attribution|total_token_usage|^output$|parsed_cmd/;

/** From the screen alone. Undefined where that doesn't tell. */
export function stateOn(terminal) {
  if (!terminal.pid()) return 'gone';
  const screen = terminal.screen();
  if (DIALOG.test(screen)) return 'waiting';
  if (screen.includes('Reconnecting to server')) return 'error';
  if (WORKING.test(screen)) return 'working';
  if (!/GPT-\S+ .*·/i.test(screen)) return undefined;
  const lastEntry = screen.match(/^[■•›].*/gm)?.at(-2) ?? '';
  return lastEntry.startsWith('■') && !/interrupted/i.test(lastEntry) ? 'error' : 'idle';
}

export class Observer {
  private readonly epochMs = Date.now();
  private readonly lines = [{ t: 0, kind: 'start', epochMs: this.epochMs }];
  private readonly last = new Map();
  private readonly linesRead = new Map();
  private readonly rowsNoted = new Set();
  private isOver = false;
  private readonly done;

  constructor(private readonly terminals) {
    this.done = this.watch();
  }

  async finish() {
    this.isOver = true;
    await this.done;
    this.note({ kind: 'end' });
    const lines = this.lines.toSorted((a, b) => a.t - b.t).map((line) => `${JSON.stringify(line)}\n`);
    return lines.join('').replaceAll(inHome(), '$HOME');
  }

  private note(line, at = Date.now()) {
    this.lines.push({ t: Math.max(0, Math.round(at - this.epochMs)), ...line });
  }

  /** Calls back for each entry that has changed since the last call for that topic, with nothing for one that has gone. */
  private compare(topic, entries, onChange) {
    const [before, now] = [this.last.get(topic) ?? new Map(), new Map(entries)];
    for (const key of new Set([...before.keys(), ...now.keys()]))
      if (JSON.stringify(before.get(key)) !== JSON.stringify(now.get(key))) onChange(key, now.get(key));
    this.last.set(topic, now);
  }

  private async watch() {
    for (; !this.isOver; await sleep(30)) {
      await this.lookAtProcesses();
      this.lookAtFiles();
      this.lookAtLogs();
      this.lookAtDatabase();
      const states = this.terminals.map((terminal, index) => [
        index,
        { state: stateOn(terminal), pid: terminal.pid() },
      ]);
      this.compare(
        'screens',
        states,
        (terminal, truth) => truth.state && this.note({ kind: 'truth', terminal, ...truth }),
      );
    }
  }

  private lookAtFiles() {
    const files = FOLDERS.flatMap((folder) =>
      listFolder(inHome(folder)).flatMap((name) => (FILE_NAME.test(name) ? `${folder}/${name}` : [])),
    );
    const times = [...files, '.codex/hooks.json'].map((file) => [file, statOf(inHome(file))?.mtimeMs]);
    this.compare('files', times, (file, changedAt) =>
      this.note(
        {
          kind: 'file',
          file,
          text: file.endsWith('.json') ? readText(inHome(file)) : '',
          isGone: !changedAt,
        },
        changedAt,
      ),
    );
  }

  private lookAtLogs() {
    const rollouts = statOf(inHome('.codex/sessions'))
      ? fs.readdirSync(inHome('.codex/sessions'), { recursive: true })
      : [];
    const files = ['.codex/session_index.jsonl', ...rollouts.map((name) => `.codex/sessions/${name}`)];
    for (const file of files.filter((name) => name.endsWith('.jsonl'))) {
      const texts = (readText(inHome(file)) ?? '').split('\n').slice(0, -1);
      for (const text of texts.slice(this.linesRead.get(file) ?? 0)) {
        const line = JSON.parse(text, (key, value) => (BULKY.test(key) ? undefined : value));
        const isUsed =
          !line.payload || line.type === 'session_meta' || (line.payload.type ?? line.type) in PAYLOADS;
        if (isUsed) this.note({ kind: 'append', file, line }, Date.parse(line.timestamp ?? line.updated_at));
      }
      this.linesRead.set(file, texts.length);
    }
  }

  /** Each row is noted at the time when it could first be read. */
  private lookAtDatabase() {
    const home = inHome('.codex');
    if (Date.now() - (statWriteAheadLog(home)?.mtimeMs ?? 0) > 500) return;
    const threads = listFolder(inHome(FOLDERS[0])).map((name) => name.replace('.lock', ''));
    const rows = [
      ...threads.flatMap((thread) => readThreadRows(home, thread)?.map((row) => ({ ...row, thread })) ?? []),
      ...(readConnectionRows(home, this.epochMs, Date.now()) ?? []),
    ];
    for (const row of rows.filter(({ text, at }) => USED_ROW.test(text) && !this.rowsNoted.has(at))) {
      this.rowsNoted.add(row.at);
      this.note({ kind: 'log', row: { ...row, text: row.text.replace(/ peer_info=.*/s, '') } });
    }
  }

  /** Codex's own, with their parents and children. */
  private async lookAtProcesses() {
    const table = await allProcesses();
    const own = table.filter(({ name }) => name === 'codex');
    const near = table.filter((one) =>
      own.some(({ pid, parent }) => [one.pid, one.parent].includes(pid) || (one.tty && one.pid === parent)),
    );
    const open = await openFilesOf(near.map(({ pid }) => pid));
    const described = near.map(async ({ pid, parent, name, tty, commandLine }) => {
      const { CODEX_THREAD_ID, CODEX_TOOL_CALL_ID } = await environmentOf(pid, new Machine());
      const environment = CODEX_TOOL_CALL_ID && { CODEX_THREAD_ID, CODEX_TOOL_CALL_ID };
      const { cwd, files = [] } = open.get(pid) ?? {};
      const ownLine = commandLine.replace(/^\/\S*\//, '');
      const shortLine = ownLine.length > 160 ? `${ownLine.slice(0, 60)} … ${ownLine.slice(-60)}` : ownLine;
      const isKept = (file) =>
        OPEN_FILE.test(file) && (!file.includes('->') || files.includes(file.split('->')[0]));
      return [
        pid,
        {
          parent,
          name,
          tty,
          commandLine: shortLine,
          cwd,
          environment,
          files: [...new Set(files.filter(isKept))].sort(),
        },
      ];
    });
    this.compare('processes', await Promise.all(described), (pid, process) =>
      this.note({ kind: 'process', pid, process }),
    );
  }
}

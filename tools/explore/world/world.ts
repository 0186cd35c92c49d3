// Sets up a day: a laptop and a host, the other tools that people have, ccperch, and a terminal for each session.
import fs from 'node:fs';
import { MADE_UP_LOGIN, useClaude } from '../../../__tests__/e2e/rig/claude';
import { useCodex } from '../../../__tests__/e2e/rig/codex';
import { startMockModel } from '../../../__tests__/e2e/rig/mock-model';
import { addHost, startHost, useCodexOn } from '../../../__tests__/e2e/rig/ssh';
import { privateTmux } from '../../../__tests__/e2e/rig/tmux';
import { inHome, OURS, readJson, remove, write } from '../../../__tests__/support/files';
import { outputOf } from '../../../__tests__/support/processes';
import { PROGRAMS } from '../model/calls';
import { answerClaude, answerCodex } from '../model/routing';
import { CLAUDE } from './claude';
import { CODEX } from './codex';
import { Monitor } from './monitor';
import { Session } from './session';
import { openTerminal } from './terminal';

const MCP_SERVER = '__tests__/e2e/rig/codex-mcp-server.cjs';
const SEND_BACK = `if rm send-back 2>/dev/null; then echo '{"decision":"block","reason":"Tick the checklist."}'; fi`;
const OTHER_HOOKS = { Stop: [{ hooks: [{ type: 'command', command: SEND_BACK }] }] };

export class World {
  sessions = [];
  /** The mock model's scripts, by the mark in their prompts. */
  scripts = new Map();
  recording = [];
  monitor = new Monitor((kind, data) => this.note(kind, data));
  host;
  isLinkUp = true;
  /** The session that the user last asked ccperch to go to. */
  wentTo;
  /** Whether this build has `show --turn`. Release 0.3.0 has only `show`. */
  showsWholeTurns;
  private marks = 0;
  private readonly startedAt = Date.now();

  note(kind, data) {
    this.recording.push({ t: Date.now() - this.startedAt, kind, data });
  }

  /** A word that is used nowhere else, such as `said12`, and a secret to go with it. */
  newMark(prefix) {
    const number = ++this.marks;
    return { mark: `${prefix}${number}`, secret: `hunter${number}hunter` };
  }

  /** ccperch's own folders. */
  get ourFolders() {
    return [inHome(OURS), ...(this.host ? [this.host.path(OURS)] : [])];
  }

  async setUp({ cast, unloadsAtOnce }, cli) {
    remove('bin/ccperch');
    fs.symlinkSync(cli, inHome('bin/ccperch'));
    this.showsWholeTurns = /^ +--turn/m.test(outputOf('ccperch', ['show', '--help']));
    if (cast.some(({ isRemote }) => isRemote)) this.host = await startHost();
    const projects = cast.map((member) => this.makeProject(member));
    await this.setUpAgents(projects, unloadsAtOnce);

    outputOf('ccperch', ['install', '--answers', '--replies', '--codex']);
    if (this.host) await addHost('box', '--answers', '--replies', '--codex');
    await this.monitor.start();
    for (const [index, member] of cast.entries()) await this.addSession(member, projects[index]);

    // Claude Code's sessions start side by side, and Codex's in turn, since only the first has to trust the hooks.
    const start = (session) => session.agent.start(session.terminal, false, session.options);
    const startInTurn = async () => {
      for (const session of this.sessions.filter(({ agent }) => agent === CODEX)) await start(session);
    };
    await Promise.all([startInTurn(), ...this.sessions.filter(({ agent }) => agent === CLAUDE).map(start)]);
  }

  private makeProject({ name, isRemote }) {
    const project = isRemote ? this.host.path(`code/${name}`) : inHome(`code/${name}`);
    for (const [program, text] of Object.entries(PROGRAMS)) write(`${project}/${program}`, text, 0o755);
    for (const log of ['started.log', 'ended.log']) write(`${project}/${log}`, '');
    outputOf('git', ['init', '-qb', 'main', project]);
    return project;
  }

  private async setUpAgents(projects, unloadsAtOnce) {
    useClaude();
    const firstRun = readJson('.claude.json');
    for (const home of [inHome(), this.host?.home].filter(Boolean)) {
      fs.copyFileSync(MCP_SERVER, `${home}/shop.cjs`);
      write(`${home}/.claude.json`, {
        ...firstRun,
        mcpServers: { shop: { command: 'node', args: [`${home}/shop.cjs`], alwaysLoad: true } },
        projects: Object.fromEntries(projects.map((project) => [project, { hasTrustDialogAccepted: true }])),
      });
      const permissions = { allow: ['Bash(./check:*)', 'mcp__shop__deploy'] };
      write(`${home}/.claude/settings.json`, { permissions, hooks: OTHER_HOOKS });
      write(`${home}/.codex/hooks.json`, { hooks: OTHER_HOOKS });
    }

    remove('code/shop');
    const configFor = (home) =>
      [
        `thread_unload_delay_secs = ${unloadsAtOnce ? 1 : 60}`,
        'notify = ["sh", "-c", "sleep 5"]',
        `[mcp_servers.shop]\ncommand = "node"\nargs = ["${home}/shop.cjs"]`,
        ...projects.map((project) => `[projects."${project}"]\ntrust_level = "trusted"`),
      ].join('\n');
    await useCodex(answerCodex(this), { config: configFor(inHome()) });
    if (this.host) await useCodexOn(this.host, answerCodex(this), configFor(this.host.home));
  }

  private async addSession({ name, agent, ...options }, project) {
    const env = { LANG: 'C.UTF-8' };
    if (agent === 'claude') {
      const model = await startMockModel((request) => answerClaude(session)(request));
      Object.assign(env, {
        ANTHROPIC_BASE_URL: model.url,
        CLAUDE_CODE_OAUTH_TOKEN: MADE_UP_LOGIN.CLAUDE_CODE_OAUTH_TOKEN,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
        CLAUDE_CODE_TMPDIR: options.isRemote ? this.host.home : process.env.TMPDIR,
      });
    }
    const terminal = openTerminal(options.isRemote ? tmuxOn(this.host) : privateTmux(), project, env);
    const session = new Session(this, name, agent === 'claude' ? CLAUDE : CODEX, project, terminal, options);
    this.sessions.push(session);
  }
}

/** A tmux of the host's user, which outlives every connection. */
function tmuxOn(host) {
  const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
  const env = 'PATH=/run/programs:/run/codex/bin:$PATH SHELL=/bin/bash LANG=C.UTF-8';
  return (...args) => host.sh(`${env} tmux -u -f /dev/null -S ~/tmux ${args.map(quoted).join(' ')}`);
}

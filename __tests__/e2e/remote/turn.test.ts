// A whole turn of each real agent on a host.
import fs from 'node:fs';
import { ccperch, watch } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { PROJECT } from '../rig/claude';
import { addHost, openCodexTerminalOn, startClaudeOn, startHost } from '../rig/ssh';
import { ALLOWS_THE_WORK, CART, claudeWork, CODEX_WORK, expectWholeTurn } from '../rig/turns';

test("Claude Code's words, commands and edits are read over ssh", async () => {
  const box = await startHost();
  await addHost();
  fs.mkdirSync(box.path(`${PROJECT}/.claude`), { recursive: true });
  fs.writeFileSync(box.path(`${PROJECT}/.claude/settings.local.json`), JSON.stringify(ALLOWS_THE_WORK));
  fs.writeFileSync(box.path(`${PROJECT}/cart.js`), CART);
  const claude = await startClaudeOn(box, claudeWork(box.path(PROJECT)));
  await claude.say('Go @@work');
  await claude.shows(/The subagent has finished/);
  await eventually(async () => expectWholeTurn((await ccperch(['show', 'shop', '--turn'])).stdout));
}, 120_000);

test("Codex's words, commands and edits are read over ssh", async () => {
  const box = await startHost();
  fs.mkdirSync(box.path(PROJECT), { recursive: true });
  fs.writeFileSync(box.path(`${PROJECT}/cart.js`), CART);
  const terminal = await openCodexTerminalOn(box, CODEX_WORK);
  await addHost('box', '--codex');
  const { sessions } = await watch();
  await terminal.start('--sandbox workspace-write');
  await terminal.say('Go @@work');
  await terminal.shows(/All tests pass/);
  await eventually(() => expect(sessions()).toMatchObject([{ host: 'box', asks: true }]));
  const [{ id }] = sessions();
  await eventually(async () => expectWholeTurn((await ccperch(['show', id, '--turn'])).stdout), 60_000);
}, 180_000);

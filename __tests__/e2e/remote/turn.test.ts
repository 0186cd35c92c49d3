// A whole turn of the real Claude Code on a host.
import fs from 'node:fs';
import { ccperch } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { PROJECT } from '../rig/claude';
import { addHost, startClaudeOn, startHost } from '../rig/ssh';
import { ALLOWS_THE_WORK, CART, claudeWork, expectWholeTurn } from '../rig/turns';

test("a turn's words, commands and edits are read over ssh", async () => {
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

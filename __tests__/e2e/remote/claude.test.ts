// The real Claude Code on a host.
import { exists } from '../../support/files';
import { ccperch, sessionsNow, watch } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { launchApp, settleIn } from '../rig/app';
import { DIALOG, PROJECT } from '../rig/claude';
import {
  activeWindow,
  bannersOnScreen,
  clickBannerSaying,
  iconColour,
  iconTooltip,
  listenForBanners,
  press,
} from '../rig/desktop';
import { command, uses, writesPlan } from '../rig/mock-model';
import { question, standInGh } from '../rig/scenes';
import { addHost, startClaudeOn, startHost } from '../rig/ssh';
import { openXterm, shownPanes } from '../rig/terminal';

const MAKE_FILE = { make: [uses(command('echo one &&\n  touch made'))] };

test('its prompt reaches the icon, a banner and the list, and a click goes to its tab and pane', async () => {
  const box = await startHost();
  await settleIn();
  standInGh();
  const banners = await listenForBanners();
  const app = await launchApp();
  await addHost();
  const claude = await startClaudeOn(box, MAKE_FILE);
  const pane = claude.tmux('display', '-p', '#{pane_id}');

  // The command that is offered for a detached tmux is the one that attaches.
  const { stderr } = await eventually(async () => {
    const outcome = await ccperch(['focus', 'shop']);
    return outcome.stderr.includes('No terminal is attached') && outcome;
  });
  const tab = await openXterm(['sh', '-c', /ssh -t .*/.exec(stderr)[0]], '100x30+20+400');
  await eventually(() => expect(shownPanes(claude.tmux)).toEqual([pane]));
  await openXterm(['ssh', 'box']);

  await claude.say('Please @@make');
  await claude.shows(DIALOG);
  claude.tmux('new-window', 'sleep', '3600');
  await eventually(() => expect([iconColour(), bannersOnScreen()]).toEqual(['amber', 1]));
  await app.open();
  await eventually(async () =>
    expect(await app.page.locator('.row').innerText()).toMatch(/box[^]*touch made/),
  );
  await clickBannerSaying('echo one', banners);
  await eventually(() => expect([activeWindow(), ...shownPanes(claude.tmux)]).toEqual([tab, pane]));

  const [{ requests }] = await sessionsNow();
  expect((await ccperch(['show', requests[0].id])).stdout).toMatch(
    /box · shop[^]*echo one &&\n.* {2}touch made/,
  );
  expect(await ccperch(['answer', requests[0].id, 'allow'])).toMatchObject({ code: 1 });
  expect(claude.screen()).toMatch(DIALOG);

  const announced = banners().length;
  await box.stop();
  await eventually(() =>
    expect([iconTooltip(), bannersOnScreen()]).toEqual([expect.stringContaining('Lost touch with box'), 0]),
  );
  await box.start();
  await eventually(() => expect(iconTooltip()).not.toContain('Lost touch'));
  expect(banners().slice(announced)).toEqual([]);
  expect(exists('gh.log')).toBe(false);
}, 120_000);

test('its requests are denied and allowed from here, each once, and its result is read and replied to', async () => {
  const box = await startHost();
  await settleIn();
  await listenForBanners();
  await addHost('box', '--answers', '--replies');
  const claude = await startClaudeOn(box, {
    twice: [uses(command('touch denied')), uses(command('touch allowed'))],
    mend: [{ text: 'Mended.' }],
    ship: [{ text: 'Shipped.' }],
  });
  const { sessions, agrees } = await watch();
  const requestFor = (summary) =>
    eventually(
      () => sessions()[0].requests.find((request) => request.summary === summary && request.answerable).id,
    );

  await claude.say('Please @@twice');
  const first = await requestFor('touch denied');
  await agrees();
  expect(await ccperch(['answer', first, 'deny', '--message', 'Not that'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Denied'),
  });
  const second = await requestFor('touch allowed');
  expect(await ccperch(['answer', first, 'allow'])).toMatchObject({ code: 1 });
  expect(await ccperch(['answer', second, 'allow'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Allowed'),
  });
  await claude.shows(/All done/);
  expect(['denied', 'allowed'].map((name) => exists(box.path(`${PROJECT}/${name}`)))).toEqual([false, true]);

  await eventually(() => sessions()[0].replyable);
  await agrees();
  const { id } = sessions()[0];
  expect((await ccperch(['show', id])).stdout).toContain('All done');
  expect(await ccperch(['reply', id, 'Mend it @@mend'])).toMatchObject({ code: 0 });
  await claude.shows(/Mend it[^]*Mended/);

  const app = await launchApp();
  await app.page.locator('.row').waitFor({ state: 'attached' });
  await app.open();
  await app.click(app.page.locator('.disclosure'));
  await app.page.locator('.markdown').getByText('Mended.').waitFor();
  await app.page.getByRole('textbox', { name: 'Reply' }).fill('Ship it @@ship');
  await app.liveButton('Send').click();
  await app.page.locator('.receipt[data-status=confirmed]').getByText(/box/).first().waitFor();
  await claude.shows(/Ship it[^]*Shipped/);
  expect(claude.model.requests.filter(({ name }) => ['mend', 'ship'].includes(name))).toHaveLength(2);
}, 120_000);

test("from the pane, an option's original label and a plan's note reach its model", async () => {
  const box = await startHost();
  await settleIn();
  await listenForBanners();
  await addHost('box', '--answers');
  const scripts = {};
  const claude = await startClaudeOn(box, scripts);
  const asks = uses(['AskUserQuestion', { questions: [question('Which?', ['Old', 'New\u200bone'])] }]);
  scripts.plan = [asks, writesPlan(claude, '# Move it'), uses(['ExitPlanMode', {}])];
  const app = await launchApp();
  await claude.say('/plan');
  await claude.shows(/plan mode on/);
  await claude.say('Please @@plan');
  await app.page.locator('.row[data-state=permission]').waitFor({ state: 'attached' });
  await app.open();
  await app.click(app.page.locator('.disclosure'));
  await app.liveButton('New').click();

  await app.page.getByLabel('Add a note').fill('but skip step 2');
  await app.liveButton('Approve, Ask Before Edits').waitFor();
  press('ctrl+y');
  await app.page.locator('.receipt').getByText('Allowed, with your note.').waitFor();
  await claude.shows(/All done/);
  const results = claude.model.requests
    .findLast(({ name }) => name)
    .body.messages.flatMap(({ content }) => content)
    .filter(({ type }) => type === 'tool_result');
  expect(JSON.stringify(results)).toMatch(/New\u200bone.*# Move it.*but skip step 2/);
}, 120_000);

// The waiting hook's and the senders' own code on real files, one step at a time, in every order.
import fc from 'fast-check';
import { fingerprintOf, targetOf } from '../../src/agents/claude/formats/target';
import { createAnswerChecker } from '../../src/hook/waiting';
import { Offer } from '../../src/agents/claude/store/answer-file';
import { keptRequest } from '../support/asking';
import { waitingSession } from '../support/dialog';
import { appendLines, OURS, read, remove, write } from '../support/files';

const step = fc.record({
  act: fc.constantFrom(...'ask allow allow deny look look look key edit read give-up'.split(' ')),
  which: fc.nat(2),
  content: fc.constantFrom('a', 'b'),
});

test('an answer counts exactly when it is first, in time and for what was shown, and its sender learns that', async () => {
  const session = waitingSession();
  const counts = { allow: 0, deny: 0, stale: 0, beaten: 0 };
  const line = (entry) =>
    appendLines(session.transcript, { timestamp: new Date(Date.now() + 1000).toISOString(), ...entry });

  async function open(index) {
    const input = { file_path: write(`file-${index}`, 'a'), content: 'new' };
    line({
      type: 'assistant',
      message: { id: 'm', content: [{ type: 'tool_use', id: `c${index}`, name: 'Write', input }] },
    });
    const { request, stored, origin } = await keptRequest(session, 'Write', input);
    const readAgain = async () => ({
      content: read(input.file_path),
      fingerprint: fingerprintOf(await targetOf(stored)),
    });
    const look = createAnswerChecker(request, stored, origin);
    return {
      index,
      file: input.file_path,
      token: request.token,
      look,
      readAgain,
      shown: await readAgain(),
      sent: [],
    };
  }

  function send(dialog, type) {
    const offer = () => new Offer(dialog.token, { answer: { type }, fingerprint: dialog.shown.fingerprint });
    if (dialog.onItsWay) return void (counts.beaten++, expect(offer).toThrow('EEXIST'));
    dialog.sent.push(
      (dialog.onItsWay = { type, content: dialog.shown.content, offer: offer(), counted: false }),
    );
  }

  async function look(dialog) {
    if (dialog.hasLeft) return;
    const { onItsWay, isClosed } = dialog;
    const mustCount = !isClosed && onItsWay?.content === read(dialog.file);
    const output = await dialog.look();
    expect(output && output.hookSpecificOutput.decision.behavior).toBe(
      mustCount ? onItsWay.type : isClosed ? null : undefined,
    );
    dialog.hasLeft = output !== undefined;
    if (onItsWay && !isClosed) counts[mustCount ? onItsWay.type : 'stale']++;
    if (mustCount) [onItsWay.counted, dialog.onItsWay] = [true, undefined];
  }

  function giveUp(dialog) {
    const sent = dialog.sent.shift();
    if (sent === dialog.onItsWay) dialog.onItsWay = undefined;
    if (sent) expect(sent.offer.end()).toBe(sent.counted);
  }

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 16, maxLength: 16 }), async (steps) => {
      for (const file of [session.transcript, `${OURS}/requests`]) remove(file);
      write(`${OURS}/answers/.keep`, '');
      const dialogs = [await open(0)];
      for (const { act, which, content } of steps) {
        const dialog = dialogs[which % dialogs.length];
        if (act === 'ask') dialogs.push(await open(dialogs.length));
        else if (act === 'look') await look(dialog);
        else if (act === 'give-up') giveUp(dialog);
        else if (act === 'edit') write(dialog.file, content);
        else if (act === 'read') dialog.shown = await dialog.readAgain();
        else if (act === 'key')
          dialog.isClosed = !!line({ type: 'call-started', toolUseId: `c${dialog.index}` });
        else send(dialog, act);
      }
      for (const dialog of dialogs) {
        await look(dialog);
        while (dialog.sent.length > 0) giveUp(dialog);
      }
    }),
    { numRuns: 200 },
  );
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(10);
});

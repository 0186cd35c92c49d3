// On the host: adding, updating and removing. Each first writes the record and then makes the home agree with
// it, so whichever job comes next finishes one that was cut off.
import { version } from '../../../package.json';
import { ourFolder, ourPath } from '../../system/paths';
import { hasEverChosen, isOwnChoice } from '../../settings/accounts';
import { errorMessage } from '../../system/files';
import { machineId } from '../../system/machine-id';
import { CHOICES, type Choice, type JobResult, type Order } from '../wire/jobs';
import { withCodexAsFound } from './codex-hooks';
import { placeCopyAfter, removeCopy, removeHookFiles } from './copy';
import { addHooks, installProblem, previewAdd, removeHooks, updateHooks } from './hooks';
import { areHooksOurs, notSwitchedOn } from './own-install';
import { inTurn } from './turn';
import { EARLIER_ID, readRecord, writeRecord, type Entry, type HostRecord } from './record';

type Job = (order: Order, record: HostRecord) => Promise<Omit<JobResult, 'type'>>;

const entryFor = ({ id, isFromEarlier }: Order, { entries }: HostRecord): Entry | undefined =>
  entries.find((entry) => entry.id === id) ??
  entries.find((entry) => isFromEarlier && entry.id === EARLIER_ID);

const othersThan = (order: Order, record: HostRecord): Entry[] =>
  record.entries.filter((entry) => entry !== entryFor(order, record));

const withEntry = (order: Order, record: HostRecord, machine: string): HostRecord => ({
  ...record,
  entries: [
    ...othersThan(order, record),
    { id: order.id, machine, name: order.laptopName, addedAt: Date.now(), ...order.choices },
  ],
});

/**
 * What an add switches on: what the command names, and what the host has not yet heard from this laptop, as when
 * its files were deleted. The latter never overrides a choice of the host's own user.
 */
function askedBy(order: Order, record: HostRecord): Choice[] {
  const isNew = (choice: Choice): boolean => !entryFor(order, record)?.[choice] && !isOwnChoice(choice);
  return CHOICES.filter((choice) => order.choices[choice] && (order.asked.includes(choice) || isNew(choice)));
}

const add: Job = async (order, before) => {
  const machine = await machineId();
  const isNew = !order.isFromEarlier && !entryFor(order, before);
  const twin = before.entries.find((entry) => entry.machine === machine && order.otherIds.includes(entry.id));
  if (isNew && twin) return { ok: false, sentences: [], sameAs: twin.id };

  const asked = askedBy(order, before);
  const record = writeRecord({
    ...withCodexAsFound(withEntry(order, before, machine)),
    ...(await previewAdd(order.choices, asked)),
  });
  try {
    const { hasChanged, result } = await placeCopyAfter(() => addHooks(record, asked));
    const copied = hasChanged ? `Copied ccperch ${version} to` : `ccperch ${version} is already in`;
    return {
      ok: true,
      sentences: [
        `${copied} ${ourPath('remoteCopy')}.`,
        ...result,
        installProblem(order.choices) ?? [],
      ].flat(),
      offThere: notSwitchedOn(order.choices),
    };
  } catch (error) {
    const sentences = [errorMessage(error)];
    await settle({ ...(readRecord() ?? record), entries: before.entries }).catch((undoing) =>
      Promise.reject(new Error(`${sentences.join()} Undoing it failed too: ${errorMessage(undoing)}`)),
    );
    return { ok: false, sentences };
  }
};

const update: Job = async (order, before) => {
  const hasEntry = before.entries.some(({ id }) => id === order.id);
  if (before.entries.length === 0 || !(hasEntry || order.isFromEarlier))
    return { ok: false, sentences: ["ccperch's files are gone. Add the host again, or remove it."] };
  const record = hasEntry ? before : writeRecord(withEntry(order, before, await machineId()));
  await placeCopyAfter(() => updateHooks(record));
  return { ok: true, sentences: [] };
};

const remove: Job = async (order, record) => ({
  ok: true,
  sentences: await settle({ ...record, entries: othersThan(order, record) }),
  remaining: othersThan(order, record),
});

/** Makes the home what the laptops that are left want it to be. The last to leave cleans up. */
async function settle(record: HostRecord): Promise<string[]> {
  writeRecord(record);
  if (record.entries.length > 0) return updateHooks(record);
  const sentences = await removeHooks(record);
  if (areHooksOurs() || !hasEverChosen()) removeHookFiles(record);
  removeCopy();
  return [...sentences, `Deleted what we had put in ${ourFolder()}.`];
}

/** For a link that finds the hooks unfit for a session. A host's own ccperch sees to its own. */
export async function upgradeOurHooks(): Promise<void> {
  if (!areHooksOurs()) return;
  await inTurn(async () => {
    const record = readRecord();
    if (record?.entries.length) await updateHooks(record);
  });
}

export const JOBS = { add, update, remove };

// On the host: adding, updating and removing. Each job first writes the record (record.json, which lists the laptops
// that use this host) and then makes the home agree with it, so whichever job comes next finishes one that was
// interrupted.
import { version } from '../../../package.json';
import { hasEverChosen } from '../../settings/installs-file';
import { errorMessage } from '../../system/files';
import { machineId } from '../../system/machine-id';
import { ourFolder, ourPath } from '../../system/paths';
import { chosenSwitches, type JobResult, type Order } from '../wire/jobs';
import { placeCopyAfter, removeCopy, removeHookFiles } from './copy';
import {
  addHooks,
  areHooksOurs,
  installProblem,
  isOwnChoice,
  planAdd,
  removeHooks,
  switchesOffHere,
  updateHooks,
  tryHooks,
} from './hooks';
import { readRecord, writeRecord, type Entry, type HostRecord } from './record';

type Job = (order: Order, record: HostRecord) => Promise<Omit<JobResult, 'type'>>;

const ownEntry = (order: Order, { entries }: HostRecord): Entry | undefined =>
  entries.find(({ id }) => id === order.id);

const otherEntries = (order: Order, { entries }: HostRecord): Entry[] =>
  entries.filter(({ id }) => id !== order.id);

/**
 * An add switches on what its command names. It also switches on the laptop's choices that the host has no record of,
 * as after its files were deleted, but only where the host's own user has made no choice.
 */
function switchesToTurnOn(order: Order, record: HostRecord): string[] {
  const recorded = chosenSwitches(ownEntry(order, record) ?? {});
  return chosenSwitches(order.choices).filter(
    (name) => order.asked.includes(name) || (!recorded.includes(name) && !isOwnChoice(name)),
  );
}

const add: Job = async (order, before) => {
  const machine = await machineId();
  const sameHost = before.entries.find(
    (entry) => entry.machine === machine && order.otherIds.includes(entry.id),
  );
  if (sameHost && !ownEntry(order, before)) return { ok: false, sentences: [], sameAs: sameHost.id };

  const entry = { id: order.id, machine, name: order.laptopName, addedAt: Date.now(), ...order.choices };
  const entries = [...otherEntries(order, before), entry];
  const { record, request } = await planAdd({ ...before, entries }, switchesToTurnOn(order, before));
  writeRecord(record);
  try {
    const { hasChanged, result } = await placeCopyAfter(() => addHooks(record, request));
    const lostTrial = tryHooks(order.choices);
    if (lostTrial) throw new Error(`${lostTrial}.`);
    const copied = hasChanged ? `Copied ccperch ${version} to` : `ccperch ${version} is already in`;
    const problem = installProblem(order.choices);
    return {
      ok: true,
      sentences: [`${copied} ${ourPath('remoteCopy')}.`, ...result, ...(problem ? [problem] : [])],
      offThere: switchesOffHere(order.choices),
    };
  } catch (error) {
    const problem = errorMessage(error);
    await followRecord({ ...(readRecord() ?? record), entries: before.entries }).catch((undoError) =>
      Promise.reject(new Error(`${problem} Undoing it failed too: ${errorMessage(undoError)}`)),
    );
    return { ok: false, sentences: [problem] };
  }
};

const update: Job = async (order, record) => {
  if (!ownEntry(order, record))
    return { ok: false, sentences: ["ccperch's files are gone. Add the host again, or remove it."] };
  // The record may have just been migrated from an older format, so it is saved.
  writeRecord(record);
  await placeCopyAfter(() => updateHooks(record));
  return { ok: true, sentences: [] };
};

const remove: Job = async (order, record) => {
  const remaining = otherEntries(order, record);
  return { ok: true, sentences: await followRecord({ ...record, entries: remaining }), remaining };
};

/** Writes the record, and makes the home what its laptops want. If none is left, all that they put here is removed. */
async function followRecord(record: HostRecord): Promise<string[]> {
  writeRecord(record);
  if (record.entries.length > 0) return updateHooks(record);
  const sentences = await removeHooks(record);
  if (areHooksOurs() || !hasEverChosen()) removeHookFiles(record);
  removeCopy();
  return [...sentences, `Deleted what we had put in ${ourFolder()}.`];
}

export const JOBS = { add, update, remove };

// On a host that has its own ccperch, we only switch on what a laptop asks for, and off again.
import { isCodexOn } from '../../agents/codex/install/homes';
import { isOwnChoice, readChoices, readInstalls, readSetup } from '../../settings/accounts';
import { BUNDLE } from '../../agents/claude/install/bundle';
import { isHookCurrent, isHookInPlace } from '../../agents/claude/install/launcher';
import { applyChoices, switchOff } from '../../agents/setup';
import { CHOICES, type Choice, type Choices } from '../wire/jobs';
import { prepareCodexRemoval } from './codex-hooks';
import { wantedIn, writeRecord, type HostRecord } from './record';

/** It is written down with our first change, and any install that is made on the host itself clears it. */
export const areHooksOurs = (): boolean => readSetup().isByRemote === true;

export const hasOwnInstall = (): boolean =>
  !areHooksOurs() && ((readInstalls().length > 0 && isHookInPlace()) || isCodexOn());

export const isOff = (choice: Choice): boolean => !readChoices()[choice];

export const notSwitchedOn = (wanted: Choices): Choice[] =>
  CHOICES.filter((choice) => wanted[choice] && isOff(choice));

export function assertCanSwitchOn(asked: readonly Choice[]): void {
  const flags = asked.filter(isOff).map((choice) => `--${choice}`);
  if (flags.length === 0 || isHookCurrent(BUNDLE)) return;
  const cure = `Update that one, or run there: ccperch install ${flags.join(' ')}`;
  throw new Error(`It has its own ccperch, of another release. ${cure}`);
}

/** Switches on only what is `asked` for now, so that what the host's user has switched off stays off. */
export async function switchInOwnInstall(
  record: HostRecord,
  asked: readonly Choice[] = [],
): Promise<string[]> {
  const wanted = wantedIn(record);
  const toSwitchOn = asked.filter(isOff);
  const byLaptops = record.switchedOn.filter((choice) => !isOwnChoice(choice));
  const toSwitchOff = byLaptops.filter((choice) => !wanted[choice]);
  // Record a switch before it goes on and until it is off, so that an interrupted job can be undone.
  const recorded = [...new Set([...byLaptops, ...toSwitchOn])];
  writeRecord({ ...record, switchedOn: recorded });
  if (toSwitchOff.includes('codex')) prepareCodexRemoval(record);
  if (toSwitchOff.length > 0) await switchOff(toSwitchOff);
  // An interrupted job may have left a switch half on. Repeating it would replace another release's hook.
  const toApply = isHookCurrent(BUNDLE) ? asked.filter((choice) => recorded.includes(choice)) : [];
  if (toApply.length > 0)
    await applyChoices(Object.fromEntries(toApply.map((each) => [each, true])), 'laptop');
  writeRecord({ ...record, switchedOn: recorded.filter((choice) => wanted[choice]) });
  return [
    'It has its own ccperch, whose hooks stay as they are.',
    ...toSwitchOn.map((choice) => `Switched ${choice} on.`),
    ...toSwitchOff.map((choice) => `Switched ${choice} off.`),
  ];
}

// What installing, upgrading or uninstalling would make of one settings file. Nothing here writes.
import { readInstalls, type Install, type SeenRelease } from '../../../settings/accounts';
import {
  emptyOriginalsOf,
  withEntriesAdded,
  withEntriesUpdated,
  withOurEntries,
  withoutOurEntries,
} from '../../../settings/edit';
import { hooksFor, isUnaltered, type OurEntry } from '../../../settings/entries';
import { eventsKnownTo, releaseKnowing } from './events';
import { ourEntries, parseSettings } from '../../../settings/parse';
import { isReadOnly, settingsFileOf, shareSettings } from '../../../settings/settings-file';
import { eventsAllowed, eventsDue, faultIn, releasesIn, statuslessIn, type Releases } from './due-events';

/** Null stands for no file. */
export interface Plan {
  after: string | null;
  /** All accounts' records, as they are to be. */
  installs: Install[];
}

export interface Terms {
  isAnswering: boolean;
  claude?: SeenRelease;
}

/** One settings file, which several accounts can share through links. */
export interface Survey {
  text: string | null;
  entries: OurEntry[];
  configDirs: string[];
  record?: Install;
  otherInstalls: Install[];
}

export function survey(configDir: string, text: string | null): Survey {
  const installs = readInstalls();
  const sharers = installs.filter((install) => shareSettings(install.configDir, configDir));
  return {
    text,
    entries: ourEntries(parseSettings(text)),
    configDirs: [...new Set([...sharers.map((sharer) => sharer.configDir), configDir])],
    record: sharers[0],
    otherInstalls: installs.filter((install) => !sharers.includes(install)),
  };
}

const eventsOf = (entries: readonly OurEntry[]): string[] => entries.map(({ event }) => event);

/** Where a tool such as Nix owns the file, entries that work will do. */
const willDo = (configDir: string, { entries }: Survey, releases: Releases, isAnswering: boolean): boolean =>
  isReadOnly(settingsFileOf(configDir)) && !faultIn(entries, releases, isAnswering);

/** The user asked, so whatever is missing or altered is put right. */
export function planInstall(configDir: string, text: string | null, { isAnswering, claude }: Terms): Plan {
  const found = survey(configDir, text);
  const releases = { ...releasesIn(found.configDirs, claude), statusless: statuslessIn(found.configDirs) };
  const events = eventsDue(eventsOf(found.entries), releases);
  const after = willDo(configDir, found, releases, isAnswering)
    ? text
    : withOurEntries(text, hooksFor(events, isAnswering), found.record?.empties);
  return recording(found, after, events, releases);
}

/** Nobody asked, so an entry that the user has removed or altered stays that way. */
export function planUpgrade(configDir: string, text: string | null, { isAnswering, claude }: Terms): Plan {
  const found = survey(configDir, text);
  const { entries, configDirs, record } = found;
  if (entries.length === 0) return { after: text, installs: readInstalls() };

  const releases = {
    ...releasesIn(configDirs, claude, record),
    statusless: statuslessIn(configDirs, record),
  };
  const registered = eventsOf(entries);
  const [allowed, due] = [eventsAllowed(registered, releases), eventsDue(registered, releases)];
  if (willDo(configDir, found, releases, isAnswering)) return recording(found, text, due, releases);

  const offered = [...registered, ...(record?.events ?? eventsKnownTo(releaseKnowing(registered)))];
  const newEvents = due.filter((event) => !offered.includes(event));
  const isToGo = (entry: OurEntry): boolean =>
    !allowed.includes(entry.event) || (!due.includes(entry.event) && isUnaltered(entry));

  const accepted = withoutOurEntries(text, record?.empties ?? {}, isToGo);
  const completed = withEntriesAdded(accepted, hooksFor(newEvents, isAnswering));
  return recording(found, withEntriesUpdated(completed, hooksFor(due, isAnswering)), due, releases);
}

export function planUninstall(configDir: string, text: string | null): Plan {
  const { record, otherInstalls } = survey(configDir, text);
  return { after: withoutOurEntries(text, record?.empties ?? {}), installs: otherInstalls };
}

function recording(
  found: Survey,
  after: string | null,
  events: string[],
  { editor, statusless }: Releases,
): Plan {
  const empties = emptyOriginalsOf(withoutOurEntries(found.text, found.record?.empties ?? {}), [
    ...events,
    ...eventsOf(found.entries),
  ]);
  const records = found.configDirs.map((configDir) => ({
    ...found.record,
    configDir,
    empties,
    events,
    editor,
    statusless,
  }));
  const installs = [...found.otherInstalls, ...records].sort((a, b) =>
    a.configDir.localeCompare(b.configDir),
  );
  return { after, installs };
}

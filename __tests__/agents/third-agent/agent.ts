// A made-up agent, Wren. This file is all that ccperch knows of it. Each file in ~/.wren/sessions is a session.
import { homedir } from 'node:os';
import path from 'node:path';
import { buildRow } from '../../../src/model/build-row';
import { fault, ok } from '../../../src/model/setup';
import { accountsInSubfolder, installedAccounts } from '../../../src/settings/accounts';
import { silentCommand } from '../../../src/settings/entries';
import { checkEntries } from '../../../src/settings/plan';
import { listFolder, replaceFile, statOf } from '../../../src/system/files';
import { OurSubfolder } from '../../../src/system/our-folder';
import { LocalSource } from '../../../src/agents/local-source';

const FOLDER = new OurSubfolder('wren', /^(ccperch-hook\.sh|homes\.json)$/);
const script = () => FOLDER.file('ccperch-hook.sh');

class WrenSource extends LocalSource {
  actions = {};
  start() {}
  stop() {}
  refresh() {}
  wake() {}
  async settled() {}

  readSessions() {
    const ids = installedAccounts(wren).flatMap((account) => listFolder(path.join(account, 'sessions')));
    const activity = { status: 'idle', label: 'Idle', since: 1, alertCauses: [] };
    const facts = {
      agent: wren,
      repository: '/code/nest',
      place: { cwd: '/code/nest' },
      attended: true,
      activity,
    };
    return { rows: ids.map((id) => buildRow({ ...facts, id, key: `wren-${id}` })) };
  }
}

export const wren = {
  id: 'wren',
  name: 'Wren',
  program: 'wren',
  accountVariable: 'WREN_HOME',
  insideVariable: 'WREN_SESSION',
  restrictingOptions: {},
  resumeArguments: (id) => ['resume', id],
  attachArguments: (id) => ['resume', id],
  folders: [FOLDER],
  createSource: () => new WrenSource(),

  switches: [
    {
      name: 'wren',
      label: 'List its sessions',
      hint: 'Adds a hook',
      help: "List Wren's sessions too",
      forHosts: { label: 'Wren', help: 'Also list its Wren sessions' },
      changesHooks: true,
    },
  ],
  hooksFileName: 'hooks.json',
  currentAccount: () => path.join(homedir(), '.wren'),
  accounts: accountsInSubfolder(FOLDER),
  hooks: () => ({ Sing: { type: 'command', command: silentCommand(script()) } }),
  placeFiles: () => replaceFile(script(), '#!/bin/sh\n', 0o700),
  deleteUnusedFiles: (_, hasHooks) => hasHooks || FOLDER.delete(script()),

  isFound: () => statOf(wren.currentAccount()) !== undefined,
  tryHook: () => undefined,
  checkHealth: (account) => checkEntries(wren, account),
  diagnose: () => ({
    Wren: installedAccounts(wren)
      .map(wren.checkHealth)
      .map(({ problem }) => (problem ? fault(problem) : ok('Wren has our hook'))),
  }),
};

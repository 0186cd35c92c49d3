import { DEFAULT_PREFERENCES } from '../../src/settings/preferences-file';

export const sessionWith = (fields = {}) => ({
  ...{ id: 'abc', key: fields.id ?? 'abc', status: 'idle', label: 'Idle', detail: null, since: 0 },
  ...{ title: 'shop', project: 'shop', cwd: '/code/shop', branch: null, worktree: null, host: null },
  ...{ attended: true, muted: false, reachable: true, unread: false, background: false },
  ...{ agents: [], requests: [], model: null, context: null, costUsd: null, cacheExpiresAt: null },
  ...{
    pid: null,
    agent: 'claude',
    asks: false,
    replyable: false,
    failureSeen: false,
    pausedBy: null,
    shells: 0,
  },
  ...fields,
});

export const preferencesWith = (changes = {}) => ({ ...DEFAULT_PREFERENCES, alertOnDone: true, ...changes });

/** True under `npm run test:all`, which adds the tests that are too slow for every change. */
export const IS_FULL_RUN = process.env.E2E_FULL_RUN === '1';

/** Rows for `test.each`: the Claude Code under test, and in a full run these older releases too. */
export const claudeReleases = (...older) => [
  ['the current release', process.env.E2E_CLAUDE],
  ...(IS_FULL_RUN ? older.map((version) => [version, olderClaude(version)]) : []),
];

/** The program of a release that scripts/e2e/run.mjs has fetched for a full run. */
export const olderClaude = (version) => JSON.parse(process.env.E2E_OLDER_CLAUDES)[version];

const isFullRun = process.env.E2E_FULL_RUN === '1';
/** Only `npm run test:all` runs the files that are named like this. */
const SLOW = isFullRun ? [] : ['\\.slow\\.test\\.ts$'];

const project = (displayName, testMatch, testEnvironmentOptions = {}) => ({
  displayName,
  testMatch,
  transform: { '\\.tsx?$': '<rootDir>/__tests__/support/transform.cjs' },
  testPathIgnorePatterns: SLOW,
  modulePathIgnorePatterns: ['<rootDir>/.cache', '<rootDir>/release'],
  testEnvironment: '<rootDir>/__tests__/support/environment.ts',
  testEnvironmentOptions,
  // In jest's sandbox each use of a global is slow, unless it is passed in.
  sandboxInjectedGlobals: 'Array Boolean JSON Map Math Number Object RegExp Set String Symbol'.split(' '),
  setupFilesAfterEnv: ['<rootDir>/__tests__/support/setup.ts'],
});

/** The check comes first, so that it runs before the test's processes are ended. */
const withAgreementCheck = (config) => ({
  ...config,
  setupFilesAfterEnv: ['<rootDir>/__tests__/support/agreement.ts', ...config.setupFilesAfterEnv],
});

const endToEnd = (name) => project(name, [`**/__tests__/e2e/${name}/*.test.ts`]);

const PORTABLE = ['**/__tests__/!(e2e)/**/*.test.ts'];

/** These reach code that reads processes, watches folders or runs programs, which a Mac does differently. */
const DEPENDS_ON_PLATFORM = [
  '**/__tests__/{system,terminals}/*.test.ts',
  '**/__tests__/!(e2e)/**/{doctor,process,processes,purge,resume,watching}.test.ts',
];

export default {
  // Most tests wait for processes and timers, so more workers than cores still help.
  maxWorkers: 4,
  testTimeout: 60_000,
  projects: [
    project('portable', PORTABLE),
    // A worker can't take its disguise off, so this runs in a jest of its own.
    project('as-mac', isFullRun ? PORTABLE : DEPENDS_ON_PLATFORM, { isDisguised: true }),
    ...['claude', 'codex', 'remote'].map(endToEnd).map(withAgreementCheck),
    ...['desktop', 'mac', 'install'].map(endToEnd),
  ],
};

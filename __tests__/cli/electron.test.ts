import { findElectron } from '../../src/cli/app/electron';

// The real package downloads Electron as it is loaded. This one tells what its downloader would see.
jest.mock('electron', () => `proxy: ${process.env.ELECTRON_GET_USE_PROXY}`);

afterEach(() => jest.restoreAllMocks());

test.each([
  [{ HTTPS_PROXY: 'http://127.0.0.1:9' }, 'proxy: true'],
  [{ https_proxy: 'http://127.0.0.1:9' }, 'proxy: true'],
  [{}, 'proxy: undefined'],
])("with the variables %j, Electron's downloader sees %s", (variables, seen) => {
  jest.resetModules();
  jest.replaceProperty(process, 'env', { HOME: process.env.HOME, DISPLAY: ':0', ...variables });
  expect(findElectron()).toBe(seen);
});

// A command gives up on a host after 2.7 s, which a login can outlast on a busy machine. Preloading this file lengthens
// that wait. The waits for sources are the only ones that `status` starts without keeping the process alive.
const timers = require('node:timers/promises');

const SOURCES_TIMEOUT_MS = 15_000;
const { setTimeout } = timers;

timers.setTimeout = (ms, value, options) =>
  setTimeout(options?.ref === false ? SOURCES_TIMEOUT_MS : ms, value, options);

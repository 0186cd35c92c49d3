import { powerMonitor } from 'electron';

const AWAY_AFTER_SECONDS = 60;

/** Returns a test of whether someone is at the machine: the screen is unlocked, and there was input lately. */
export function followPresence(): () => boolean {
  let isLocked = false;
  powerMonitor.on('lock-screen', () => (isLocked = true));
  powerMonitor.on('unlock-screen', () => (isLocked = false));
  return () => !isLocked && powerMonitor.getSystemIdleState(AWAY_AFTER_SECONDS) === 'active';
}

import { app } from 'electron';

/** Null unless this is the packaged Mac app: a login item would otherwise start a bare Electron. */
export const opensAtLogin = (): boolean | null =>
  process.platform === 'darwin' && app.isPackaged ? app.getLoginItemSettings().openAtLogin : null;

/** It can fail without a word, so the result is read back. */
export function setOpensAtLogin(openAtLogin: boolean): boolean | null {
  app.setLoginItemSettings({ openAtLogin });
  return opensAtLogin();
}

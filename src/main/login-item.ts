import { app } from 'electron';

/** Null unless this is the packaged Mac app: a login item would otherwise start a bare Electron. */
export const opensAtLogin = (): boolean | null =>
  process.platform === 'darwin' && app.isPackaged ? app.getLoginItemSettings().openAtLogin : null;

/** macOS can refuse the change without an error, so this returns the setting as it is afterwards. */
export function setOpensAtLogin(openAtLogin: boolean): boolean | null {
  app.setLoginItemSettings({ openAtLogin });
  return opensAtLogin();
}

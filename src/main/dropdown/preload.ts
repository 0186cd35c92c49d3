import { contextBridge, ipcRenderer } from 'electron';
import {
  ACT_CHANNEL,
  SHORTCUT_CHANNEL,
  VIEW_CHANNEL,
  type Bridge,
  type ShortcutName,
  type View,
} from '../../model/view';
import type { ExposedBridge } from '../../model/exposed-bridge';

/** Removes the prefix that Electron adds to the message of an error from the main process. */
function rethrowPlainly({ message }: Error): never {
  throw new Error(message.replace(/^Error invoking remote method '\w+': (\w*Error: )?/, ''));
}

const bridge: ExposedBridge = {
  send: (name, ...args) => ipcRenderer.send(name, ...args),
  ask: ((name, ...args) => ipcRenderer.invoke(name, ...args)) as Bridge['ask'],
  actAsJson: (...args) =>
    ipcRenderer
      .invoke(ACT_CHANNEL, ...args)
      .then((result: unknown) => JSON.stringify({ result }), rethrowPlainly),
  onView: (listener) => void ipcRenderer.on(VIEW_CHANNEL, (_, view: View) => listener(view)),
  onShortcut: (listener) => void ipcRenderer.on(SHORTCUT_CHANNEL, (_, name: ShortcutName) => listener(name)),
};

contextBridge.exposeInMainWorld('ccperch', bridge);

import { contextBridge, ipcRenderer } from 'electron';
import { VIEW_CHANNEL, type Bridge, type View } from '../../model/view';

const bridge: Bridge = {
  send: (name, ...args) => ipcRenderer.send(name, ...args),
  onView: (listener) => void ipcRenderer.on(VIEW_CHANNEL, (_, view: View) => listener(view)),
};

contextBridge.exposeInMainWorld('ccperch', bridge);

import type { ExposedBridge } from '../model/exposed-bridge';
import type { PageAct } from '../model/view';

const { ccperch } = window as unknown as { ccperch: ExposedBridge };

export const { send, ask, onView, onShortcut } = ccperch;

export const act = (async (...args) => {
  const { result } = JSON.parse(await ccperch.actAsJson(...args)) as { result: unknown };
  return result;
}) as PageAct;

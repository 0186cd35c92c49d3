// The apps besides terminals that run Claude Code.
import type { Place } from '../../../model/place';

const DESKTOP = { name: 'Claude', bundleId: 'com.anthropic.claudefordesktop' };

/**
 * `hostSessionId` is Claude Desktop's own name for the session, which the registry gives. Two other links are
 * left unused on purpose: `claude://resume` makes a copy of the conversation, and the editor extension's
 * `/open?session=` opens a new or second one for a session in the side bar or in another window.
 */
export function hostAppOf(entrypoint = '', hostSessionId = ''): Pick<Place, 'app' | 'isInEditor'> {
  if (entrypoint === 'claude-vscode') return { isInEditor: true };
  if (!entrypoint.startsWith('claude-desktop')) return {};
  const isKnownKind = /^local_[\w-]+$/.test(hostSessionId);
  return {
    app: isKnownKind ? { ...DESKTOP, link: `claude://code/continue?session=${hostSessionId}` } : DESKTOP,
  };
}

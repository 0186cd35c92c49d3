// What a terminal must attach to, to show a session. A host sends these parts, and never a command.
import * as v from 'valibot';
import { isAgent } from '../../agents/list';

const matching = (pattern: RegExp): v.GenericSchema<unknown, string> => v.pipe(v.string(), v.regex(pattern));

/** A host with a newer ccperch may know agents that this one doesn't. */
export const KnownAgent = v.pipe(v.string(), v.check(isAgent));

const Path = matching(/^\/[\p{L}\w ./@+-]{1,255}$/u);
const Name = matching(/^\w[\w .@:+-]{0,127}$/);

/** Whether a command that ssh runs there finds the multiplexer without a login shell. */
const isOnPath = v.optional(v.boolean());

export const AttachPoint = v.variant('kind', [
  v.object({ kind: v.literal('job'), agent: KnownAgent, name: Name, configDir: v.optional(Path) }),
  v.object({ kind: v.literal('tmux'), socket: Path, pane: matching(/^%\d{1,9}$/), isOnPath }),
  v.object({ kind: v.literal('zellij'), name: Name, isOnPath }),
  v.object({ kind: v.literal('screen'), name: Name, isOnPath }),
]);

export type AttachPoint = v.InferOutput<typeof AttachPoint>;

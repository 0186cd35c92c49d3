// The messages between a laptop and a host. They are no public format, and `hello` says which version is spoken.
import * as v from 'valibot';
import { Call } from './calls';
import { Id, Line, Time } from '../../model/fields';
import { HostReport } from './report';

/** Raise it with any change that an older release would misread. */
export const WIRE_VERSION = 3;

/** How often a host says that it is still there. Each beat is answered, so that the host can tell as well. */
export const BEAT_MS = 15_000;

/** Identifies a build of ccperch, by its version and a hash of its files. */
const Build = v.object({ version: Line, digest: Line });

export type Build = v.InferOutput<typeof Build>;

/** A line that is only a number gives the state of our script. Its shell can print one with no quoting. */
export const SCRIPT_STATES = { started: 0, noCopy: 86, noNode: 87 };

/** The copy's first line. Every release must be able to read it, so fields can only be added. */
export const Hello = v.object({
  type: v.literal('hello'),
  wire: v.number(),
  build: Build,
  now: Time,
  /** The same under every name of one machine and home. Absent when the host has no entry for this laptop. */
  identity: v.optional(Id),
});

export type Hello = v.InferOutput<typeof Hello>;

export const FromHost = v.variant('type', [
  v.object({ type: v.literal('beat'), now: Time }),
  HostReport,
  /** It has no `value` when the call failed. */
  v.object({ type: v.literal('reply'), number: v.number(), value: v.optional(v.unknown()) }),
]);

export const ToHost = v.variant('type', [
  v.object({ type: v.literal('beat') }),
  /** Asks the host to scan its sessions again, and to answer with a beat. */
  v.object({ type: v.literal('refresh') }),
  v.object({ type: v.literal('call'), number: v.number(), call: Call }),
]);

export type ToHost = v.InferOutput<typeof ToHost>;

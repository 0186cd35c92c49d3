import * as v from 'valibot';

/** A session's id is also used as a file name, so it must not contain a slash or start with a dot. */
export const SessionId = v.pipe(v.string(), v.regex(/^[\w-][\w.-]{0,127}$/));

export const Pid = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(2 ** 31 - 1));

/** How many times a session can be cleared before its first id is forgotten. */
export const MOST_FORMER_IDS = 100;

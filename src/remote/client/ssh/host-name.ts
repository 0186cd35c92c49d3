const ALLOWED = /^[\p{L}\p{N}_[][\p{L}\p{N}_.@:%+/[\]-]{0,254}$/u;

/**
 * ssh splits a destination at these characters and passes the parts to other programs, which would take a part that
 * starts with a dash for an option.
 */
const DASH_STARTS_A_PART = /[@/[]-/;

/**
 * Accepts an alias, a name or an address, with or without a user, or an ssh:// URL. Refuses anything that could be read
 * as an option.
 */
export const isHostName = (text: string): boolean => ALLOWED.test(text) && !DASH_STARTS_A_PART.test(text);

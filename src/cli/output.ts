import { createColors } from 'picocolors';
import { printable } from '../model/text';

export const colors = createColors(
  process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
);

/** Untrusted parts must have been through `printable`. */
export function say(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** JSON.stringify leaves some characters raw that a terminal would obey. */
export function sayJson(value: unknown): void {
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  say(JSON.stringify(value).replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, escaped));
}

export function remark(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function complain(problem: string, exitCode = 1): void {
  remark(`ccperch: ${problem}`);
  process.exitCode = exitCode;
}

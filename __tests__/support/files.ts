import fs from 'node:fs';
import path from 'node:path';

export const inHome = (...parts) => path.resolve(process.env.HOME, ...parts);

export const SETTINGS = '.claude/settings.json';
export const OURS = '.claude/ccperch';

/** Paths are relative to the home. Anything but text or bytes is written as JSON. */
export function write(file, content, mode?) {
  fs.mkdirSync(path.dirname(inHome(file)), { recursive: true });
  const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
  fs.writeFileSync(inHome(file), isRaw ? content : JSON.stringify(content), { mode });
  return inHome(file);
}

export const read = (file) => fs.readFileSync(inHome(file), 'utf8');
export const readJson = (file) => JSON.parse(read(file));
export const exists = (file) => fs.existsSync(inHome(file));
export const list = (folder) => (exists(folder) ? fs.readdirSync(inHome(folder)).sort() : []);
export const remove = (file) => fs.rmSync(inHome(file), { recursive: true, force: true });
export const modeOf = (file) => fs.statSync(inHome(file)).mode & 0o777;

export function appendLines(file, ...lines) {
  fs.mkdirSync(path.dirname(inHome(file)), { recursive: true });
  fs.appendFileSync(inHome(file), lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  return inHome(file);
}

/** Puts a shell script first on the PATH. */
export function standIn(program, script) {
  remove(`bin/${program}`);
  return write(`bin/${program}`, `#!/bin/sh\n${script}\n`, 0o755);
}

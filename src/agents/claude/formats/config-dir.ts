import { homedir } from 'node:os';
import path from 'node:path';

export const defaultConfigDir = (home: string = homedir()): string => path.join(home, '.claude');

/** The folder with Claude Code's settings, registry and transcripts. */
export const currentConfigDir = (): string =>
  path.resolve(process.env.CLAUDE_CONFIG_DIR || defaultConfigDir());

export const unlessDefault = (configDir?: string): string | undefined =>
  configDir === defaultConfigDir() ? undefined : configDir;

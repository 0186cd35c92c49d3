// Someone who has only Codex gets no settings for Claude Code, and hears nothing about them.
import path from 'node:path';
import { defaultConfigDir } from './claude/formats/config-dir';
import { installedVersion } from './claude/formats/version';
import { defaultFolder } from '../system/paths';
import { listFolder, statOf } from '../system/files';
import { isCodexFound } from './codex/install/health';
import { readSetup } from '../settings/accounts';

/** Our own folder lies in Claude Code's, so that one's being there says nothing. */
function hasClaudeLeftSigns(): boolean {
  const { installs, claude } = readSetup();
  if (installs.length > 0 || claude || process.env.CLAUDE_CONFIG_DIR) return true;
  const isClaudes = (name: string): boolean => ![path.basename(defaultFolder()), '.DS_Store'].includes(name);
  return listFolder(defaultConfigDir()).some(isClaudes) || statOf(`${defaultConfigDir()}.json`) !== undefined;
}

export const hasOnlyCodex = (): boolean => isCodexFound() && !hasClaudeLeftSigns();

/** Slower, since a Claude Code that has never run is found only by its command. */
export const isClaudeAbsent = async (): Promise<boolean> =>
  !hasClaudeLeftSigns() && !(await installedVersion());

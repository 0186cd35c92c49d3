// An answer on its way to the hook that waits for it, in a file named by the request's token.
import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { Answer } from '../../../model/answer';
import { randomId } from '../../../system/crypto';
import { readJson, statOf } from '../../../system/files';
import { parseOrSkip } from '../../../system/lenient';
import { FOLDERS } from './folders';

const AnswerFile = v.strictObject({
  version: v.literal(1),
  token: v.string(),
  answer: Answer,
  /** The fingerprint of the file or plan that the user saw. Absent when that has not changed since the request. */
  fingerprint: v.optional(v.string()),
});

export type GivenAnswer = Pick<v.InferOutput<typeof AnswerFile>, 'answer' | 'fingerprint'>;

/** The installer makes the folder when answering is switched on, and nothing else ever does. */
export const isAnsweringOn = (): boolean => statOf(FOLDERS.answers.path)?.isDirectory() === true;

const answerFileOf = (token: string): string => FOLDERS.answers.file(`${path.basename(token)}.json`);

/**
 * One sender's answer. The sender writes a file under a private name, and makes a hard link to it under the name that
 * the hook watches. The hook takes the answer by deleting that link. So the file's link count shows whether this very
 * answer was taken, whatever other senders do meanwhile.
 */
export class Offer {
  private readonly file: string;
  private readonly ownName: string;

  /** Throws EEXIST when another answer is on its way. */
  constructor(token: string, given: GivenAnswer) {
    this.file = answerFileOf(token);
    this.ownName = `${this.file}.${process.pid}-${randomId().slice(0, 8)}.tmp`;
    try {
      fs.writeFileSync(this.ownName, JSON.stringify({ version: 1, token, ...given }), { mode: 0o600 });
      // Unlike a rename, a link fails if the name exists, so another sender's answer is never replaced.
      fs.linkSync(this.ownName, this.file);
    } catch (error) {
      FOLDERS.answers.delete(this.ownName);
      throw error;
    }
  }

  get isTaken(): boolean {
    return statOf(this.ownName)?.nlink === 1;
  }

  /** Withdraws the answer unless the hook has taken it. Returns whether the hook has. */
  end(): boolean {
    const isStillThere = statOf(this.ownName)?.nlink === 2;
    const wasTaken = !(isStillThere && unlinks(this.file)) && this.isTaken;
    FOLDERS.answers.delete(this.ownName);
    return wasTaken;
  }
}

/** True for the one caller that removes the file: the hook as it takes the answer, or the sender as it gives up. */
function unlinks(file: string): boolean {
  try {
    fs.unlinkSync(file);
    return true;
  } catch {
    return false;
  }
}

/**
 * Takes the answer to this request, if there is one. A file that is damaged, names another request or could have been
 * written by another user is removed. If `decide` gives nothing, the file is left for its sender to withdraw.
 */
export async function takeAnswer<T>(
  token: string,
  decide: (given: GivenAnswer) => Promise<T | undefined>,
): Promise<T | undefined> {
  const file = answerFileOf(token);
  const stat = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!stat) return undefined;
  const isOurs = stat.isFile() && stat.uid === process.getuid?.() && (stat.mode & 0o022) === 0;
  const stored = isOurs ? parseOrSkip(AnswerFile, readJson(file)) : undefined;
  if (stored?.token !== token) return void unlinks(file);
  const decision = await decide(stored);
  // Deciding takes time, during which the sender may have given up and another sender may have put a new file there. So
  // the inode is checked again before the file is taken.
  return decision && statOf(file)?.ino === stat.ino && unlinks(file) ? decision : undefined;
}

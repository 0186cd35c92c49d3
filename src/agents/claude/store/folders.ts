// The subfolders of ccperch's folder that hold what it knows of Claude Code's sessions. The mod, which uses some of
// them, is ccperch's plugin inside Claude Code.
import { parseJson, readText } from '../../../system/files';
import { OurSubfolder } from '../../../system/our-folder';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(\.json)?$/;

/**
 * A session's file is named by the session's id, which can be any word, so the name alone does not show that the file
 * is ours. The file must also have our version, an id and `field`, unless a crash has cut it short.
 */
const sessionFileWith =
  (field: string) =>
  (name: string, file: string): boolean => {
    if (!name.endsWith('.json')) return false;
    if (/\.json\.lock$|\.damaged(-\d+)?\.json$/.test(file)) return true;
    const text = readText(file) ?? '';
    const json = parseJson(text) as Record<string, unknown> | null | undefined;
    if (!json) return UUID.test(name) || text.startsWith('{"version":1,"id":');
    return json.version === 1 && typeof json.id === 'string' && json[field] !== undefined;
  };

/**
 * A reason's file is named by a tool call's id. Some model providers use ids of another form, so a file with an
 * unexpected name is recognised by how its text begins.
 */
const isReason = (name: string, file: string): boolean =>
  /^\d+-(toolu|tooluse|call)_[\w-]+\.json$/.test(name) ||
  readText(file)?.startsWith('{"version":1,"sessionId":') === true;

export const FOLDERS = {
  sessions: new OurSubfolder('sessions', sessionFileWith('facts')),
  /** A tombstone is the small file that replaces a session's state file when the session ends. */
  tombstones: new OurSubfolder('ended', sessionFileWith('facts')),
  /** What the mod reports, in a file for each session. */
  reports: new OurSubfolder('reports', sessionFileWith('configDir')),
  /** The whole text of each open request. */
  requests: new OurSubfolder('requests', /^\d+-[\da-f]{12}\.json$/),
  /** Claude Code's own reason for each open request, which the mod writes. */
  reasons: new OurSubfolder('reasons', isReason),
  /** Answers on their way to a waiting hook. The folder exists only while answering is switched on. */
  answers: new OurSubfolder('answers', /^[\da-f]{12}\.json$/),
  /** Replies on their way to the mod. The folder exists only while replies are switched on. */
  inbox: new OurSubfolder('inbox', /^\d+(\.fifo|-[\da-f]+\.receipt)$/),
  /** Only release 0.2.0 wrote here. An upgrade deletes the folder. */
  firstCalls: new OurSubfolder('first-calls', UUID),
};

// The shell script that Codex runs for us. Codex's own files tell everything except that it is asking for an approval,
// so the script only keeps that event in a file until its turn ends. It needs no Node, and no ordinary tool call runs it.
import { OUR_FILES } from '../../../system/paths';
import { readText, replaceFile, statOf } from '../../../system/files';
import { CODEX_FOLDER } from '../folder';

export const REQUEST_FILE_NAME = /^request-\d+\.json$/;

const SCRIPT = `#!/bin/sh
# Written by ccperch, for Codex. It prints nothing, and exits 0.
exec >/dev/null 2>&1
PATH=/usr/bin:/bin:$PATH
folder=\${0%/*}

event=$(cat)

# Prints the first value of the JSON field $2 in the text $1.
field() { printf '%s\\n' "$1" | grep -o "\\"$2\\": *\\"[^\\"]*" | head -n 1 | sed 's/.*"//'; }

# A turn that fails fires no hook, so each later hook looks for what such a turn has left. Turn ids sort by time.
is_over() {
  its_turn=$(field "$2" turn_id)
  [ "$1" = end ] && [ "$its_turn" = "$turn" ] && return
  [ "$(field "$2" session_id)$(field "$2" agent_id)" = "$thread" ] && [ "$its_turn" \\< "$turn" ] && return
  tail -c 1000000 "$(field "$2" transcript_path)" | grep -E '"(task_complete|turn_aborted)"' | grep -qF "\\"$its_turn\\""
}

# Deleting comes first, since it works on a full disk.
for request in "$folder"/request-*.json; do
  [ -e "$request" ] || break
  turn=$(field "$event" turn_id) thread=$(field "$event" session_id)$(field "$event" agent_id)
  is_over "$1" "$(cat "$request")" && rm -f "$request"
done

if [ "$1" = request ]; then
  umask 077
  request=$folder/request-$$.json
  printf '%s\\n' "$event" >"$request.$$.tmp" && mv -f "$request.$$.tmp" "$request" || rm -f "$request.$$.tmp"
fi
exit 0
`;

export const scriptFile = (): string => CODEX_FOLDER.file(OUR_FILES.launcher);

export const isScriptInPlace = (): boolean => ((statOf(scriptFile())?.mode ?? 0) & 0o100) !== 0;

export function placeScript(): void {
  if (readText(scriptFile()) !== SCRIPT || !isScriptInPlace()) replaceFile(scriptFile(), SCRIPT, 0o700);
}

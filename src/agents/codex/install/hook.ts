// The shell script that Codex runs for us. It keeps in files the three things that Codex's own files don't tell: that an
// approval is asked, the id of each call that may ask for one, and the machine that a thread runs on. It needs no Node.
import { OUR_FILES } from '../../../system/paths';
import { readText, replaceFile, statOf } from '../../../system/files';
import { CODEX_FOLDER } from '../folder';

const SCRIPT = `#!/bin/sh
# Written by ccperch, for Codex. It prints nothing.
exec >/dev/null 2>&1
export PATH=/usr/bin:/bin:$PATH LC_ALL=C
umask 077
cd "\${0%/*}" || exit 0

event=$(cat)

# Prints a checksum of the tool's name and input, which is the same in a call and in the request for that call. A request
# for a command or a patch adds a description to the input, so that is left out.
input_checksum() {
  printf '%s\\n' "\${event#*\\"tool_name\\":}" |
    sed -E -e '/^"(Bash|apply_patch)"/s/,"description":.*//' -e 's/,"tool_use_id":.*//' -e 's/[}]*$//' | cksum
}

# The input can hold a secret, so only its checksum is kept. This runs for every command, so it does nothing more.
if [ "$1" = call ]; then
  case $event in *'"tool_input":'*'"tool_use_id":"'*)
    id=\${event##*\\"tool_use_id\\":\\"}
    printf '%s"input_checksum":"%s","tool_use_id":"%s"}\\n' \\
      "\${event%%\\"tool_input\\":*}" "$(input_checksum)" "\${id%%\\"*}" >"call-$$.json"
  esac
  exit 0
fi

if [ "$1" = request ]; then
  draft=request-$$.json.$$.tmp
  printf '{"input_checksum":"%s",%s\\n' "$(input_checksum)" "\${event#?}" >"$draft" &&
    mv -f "$draft" "request-$$.json" || rm -f "$draft"
fi

# Prints the first value of the JSON field $2 in the text $1.
field() { printf '%s\\n' "$1" | grep -o "\\"$2\\": *\\"[^\\"]*" | head -n 1 | sed 's/.*"//'; }

# Whether the turn of the event $2 is over. Turn ids sort by time.
is_over() {
  its_turn=$(field "$2" turn_id)
  [ "$its_turn" = "$(field "$event" turn_id)" ] && { [ "$1" = end ]; return; }
  its_thread=$(field "$2" session_id)$(field "$2" agent_id)
  [ "$its_thread" = "$(field "$event" session_id)$(field "$event" agent_id)" ] &&
    [ "$its_turn" \\< "$(field "$event" turn_id)" ] && return
  tail -c 1000000 "$(field "$2" transcript_path)" | grep -E '"(task_complete|turn_aborted)"' | grep -qF "\\"$its_turn\\""
}

# A turn that fails runs no hook, so every hook deletes the files of every turn that is over.
grep -ho '"turn_id": *"[^"]*' request-*.json call-*.json | sed 's/.*"//' | sort -u | while read -r turn; do
  files=$(grep -lF -e "\\"$turn\\"" request-*.json call-*.json)
  is_over "$1" "$(cat \${files%%.json*}.json)" && rm -f $files
done

if [ "$1" = prompt ]; then
  find . \\( -name 'machine-????????-*' -o -name 'call-[0-9]*.json' \\) -mtime +2 -exec rm -f {} +
  thread=$(field "$event" session_id)
  case $thread in '' | *[!0-9a-f-]*) exit 0 ;; esac
  machine=darwin
  [ -d /proc/self ] && machine=linux:$(cat /etc/machine-id):$(readlink /proc/self/ns/pid)
  echo "$machine" >"machine-$thread"
fi
exit 0
`;

export const scriptFile = (): string => CODEX_FOLDER.file(OUR_FILES.launcher);

export const isScriptInPlace = (): boolean => ((statOf(scriptFile())?.mode ?? 0) & 0o100) !== 0;

export function placeScript(): void {
  if (readText(scriptFile()) !== SCRIPT || !isScriptInPlace()) replaceFile(scriptFile(), SCRIPT, 0o700);
}

// Codex's model writes a directive to name a file, and its terminal shows only the path.

/** Code is matched too, so that a directive inside it stays as it is. */
const CODE_OR_CITATION = /(`+)[^]*?\1|:codex-file-citation\{[^}\n]*?\bpath="((?:[^"\\\n]|\\.)*)"[^}\n]*\}/g;

/** A reply as Codex's terminal shows it. Paths in the session's folder are given from there. */
export function asInTerminal(reply: string, cwd = ''): string {
  if (!reply.includes(':codex-file-citation{')) return reply;
  return reply.replace(CODE_OR_CITATION, (code, _, file?: string) => {
    if (file === undefined) return code;
    return `\`${cwd && file.startsWith(`${cwd}/`) ? file.slice(cwd.length + 1) : file}\``;
  });
}

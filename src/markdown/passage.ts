import { quote, unquote } from "./quote.ts";
import { closesFence, openingFence } from "./quote-fence.ts";

const MARKER = /^<!-- court:text (\S+) -->[ \t]*$/;
/** The line above a passage, as `passage` writes it. */
export const MARKER_LINE = /^<!-- court:text \S+ -->\n/m;

/** Quoted text under a name by which `readPassages` finds it again. Set it between blank lines. */
export function passage(name: string, text: string, room?: number): string {
  if (!/^[\w.:-]+$/.test(name)) throw new Error(`A passage's name is letters, digits and "_.:-", not "${name}".`);
  return `<!-- court:text ${name} -->\n${quote(text, room)}`;
}

/** The passages of a comment with LF line ends, as they read now. Of two with one name the first counts. */
export function readPassages(body: string): Map<string, string> {
  const lines = body.split("\n");
  const passages = new Map<string, string>();
  let at = 0;
  while (at < lines.length) {
    const name = MARKER.exec(lines[at] ?? "")?.[1];
    if (name === undefined) {
      at = Math.max(at + 1, endOfBlock(lines, at));
      continue;
    }
    let start = at + 1;
    while (lines[start]?.trim() === "") start += 1;
    at = endOfBlock(lines, start);
    if (!passages.has(name)) passages.set(name, unquote(lines.slice(start, at).join("\n")));
  }
  return passages;
}

/** The index of the line after the fence, quote or (after an edit by hand) paragraph that begins at `start`. */
export function endOfBlock(lines: string[], start: number): number {
  const edge = openingFence(lines[start] ?? "");
  for (let at = start; at < lines.length; at += 1) {
    const line = lines[at] ?? "";
    if (edge === undefined) {
      if (line.trim() === "" || MARKER.test(line) || openingFence(line) !== undefined) return at;
    } else if (at > start && closesFence(line, edge)) return at + 1;
  }
  return lines.length;
}

import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { relativeAddress } from "../render/markup.ts";
import { markOf } from "./naming.ts";
import { outlineOf } from "./reading/outline.ts";
import { READ_CHARACTERS, readRecord } from "./reading/read-record.ts";
import { namesFile } from "./reading/references.ts";
import { type Statement, statementsOf } from "./reading/status.ts";
import { type Syntax, syntaxOf } from "./record-paths.ts";

const LINKS: Record<Syntax, (label: string, target: string) => string> = {
  markdown: (label, target) => `[${label}](${target})`,
  restructuredtext: (label, target) => `\`${label} <${target}>\`__`,
  asciidoc: (label, target) => `link:${target}[${label}]`,
};
/** Where a value ends before its line does: at a cell's border, the next field, or a line break. */
const END_OF_VALUE = /\s*(?:\||[·•] |<[a-z/!]|(?:\\| \+)?$)/;

/** The line with `value` in the place of its status, or undefined if there is more to that than a status and a date. */
function withValue(
  source: string,
  { text, from }: Statement,
  value: string,
  hasFixedWidth: boolean,
): string | undefined {
  if (from === "front matter") return source.replace(/([:=]\s*)\S.*/, (_, gap) => gap + JSON.stringify(value));
  const [word] = /\p{L}+/u.exec(text) ?? [];
  const at = word ? source.indexOf(word) : -1;
  if (at < 0 || (text.match(/\p{L}+/gu) ?? []).length > 4 || /super[sc]e|amend|\/badge\//i.test(source))
    return undefined;
  const before = source.slice(0, at).replace(/(?<=^|[\s|])[*_`]+$/, "");
  const end = at + source.slice(at).search(END_OF_VALUE);
  const after = source.slice(end);
  if (hasFixedWidth) {
    const room = end - before.length + after.search(/\S|$/);
    const rest = after.trimStart();
    return rest && room <= "Superseded".length ? undefined : (before + "Superseded".padEnd(room) + rest).trimEnd();
  }
  const isInBold = before.split("**").length % 2 === 0;
  return before + value + (isInBold ? "**" : "") + after;
}

/** Sets each status that the record has, and adds one where that does not name the successor. */
function supersededText(path: string, file: string, successor: string): string {
  const syntax = syntaxOf(path) ?? "markdown";
  const address = relativeAddress(posix.dirname(path), successor);
  const value = `Superseded by ${LINKS[syntax](markOf(successor) || address, address)}`;
  const inMatter = `superseded by ${address}`;
  const isDone = (text: string): boolean => {
    const read = readRecord(path, text);
    return read.state === "superseded" && read.successor !== undefined && namesFile(read.successor, successor);
  };
  if (isDone(file)) return file;

  const [newline = "\n"] = /\r\n?|\n/.exec(file) ?? [];
  const lines = file.split(/(?<=\n|\r(?!\n))/).map((line) => {
    const text = line.replace(/[\r\n]+$/, "");
    return { text, end: line.slice(text.length) };
  });
  const whole = (): string => lines.map(({ text, end }) => text + end).join("");
  const outline = outlineOf(path, file.slice(0, READ_CHARACTERS).replace(/\r\n?/g, "\n"));

  const statements = statementsOf(outline);
  for (const statement of statements) {
    const line = lines[statement.line];
    // A dated line is history, and may be the record's only date.
    if (!line || !statement.isStatus || (statement.date && statement.from === "section")) continue;
    const hasFixedWidth = syntax === "restructuredtext" && statement.from === "table" && !/^\s*- /.test(line.text);
    const written = statement.from === "front matter" ? inMatter : value;
    line.text = withValue(line.text, statement, written, hasFixedWidth) ?? line.text;
  }
  if (isDone(whole())) return whole();

  const section = outline.sections.find(({ topic }) => topic === "status")?.heading;
  const entry = outline.sections[0].fields.findLast(({ from }) => from === "front matter");
  const endOfMatter = entry ? lines.findIndex(({ text }, at) => at > entry.line && /^(?:---|\+\+\+)/.test(text)) : -1;
  const closing = lines[endOfMatter]?.text;
  if (closing && statements.length === 0 && !outline.sections[0].fields.some(({ name }) => name === "status")) {
    const text = `status${closing.startsWith("+") ? " =" : ":"} ${JSON.stringify(inMatter)}`;
    lines.splice(endOfMatter, 0, { text, end: newline });
    return whole();
  }
  let above = (section ?? outline.title)?.lastLine ?? endOfMatter;
  // An AsciiDoc header runs from the title to the first empty line.
  while (syntax === "asciidoc" && !section && above >= 0 && lines[above + 1]?.text.trim()) above += 1;
  const notice = section ? value : `Status: ${value}`;
  const added = [...(above < 0 ? [] : [""]), notice, ...(lines[above + 1]?.text.trim() ? [""] : [])];
  const last = lines[above];
  if (last) last.end ||= newline;
  lines.splice(above + 1, 0, ...added.map((text) => ({ text, end: newline })));
  return whole();
}

/** The record at `path`, saying that the one at `successor` has replaced it. Its encoding and line ends are kept. */
export function supersedeRecord(path: string, bytes: Uint8Array, successor: string): Buffer {
  const file = Buffer.from(bytes);
  const isEven = file.length % 2 === 0;
  const mark = file.toString("hex", 0, 2);
  if (mark === "feff" && isEven) return supersedeRecord(path, file.swap16(), successor).swap16();
  const encoding = mark === "fffe" ? "utf16le" : isUtf8(file) ? "utf8" : "latin1";
  const text = file.toString(encoding);
  const bom = text.startsWith("\ufeff") ? "\ufeff" : "";
  return Buffer.from(bom + supersededText(path, text.slice(bom.length), successor), encoding);
}

import { addLine, type Block, fieldsOfTable, type Located } from "./blocks.ts";

const HEADING = /^(={1,6}|#{1,6}) +(.*)/;
/** Opens and closes code, a literal, raw HTML or a comment. */
const VERBATIM = /^(?:-{4,}|\.{4,}|\+{4,}|\/{4,}|```)/;
const TABLE = /^\|={3,}$/;
const UNSEEN = /^(?:\/\/|\[.*\]$|\.[^\s.]|[a-z]+::\S*\[.*\]$|(?:={4,}|\*{4,}|_{4,}|--|\+|'{3,})$)/;
const ATTRIBUTE = /^:([\w-]{1,40}):(?: +(.*))?$/;
const TERM = /^(.{1,40}?)::(?: +(.*))?$/;
const BULLET = /^ *(?:\*{1,5}|-|\.{1,5}|\d{1,3}\.) +(?:\[([ x*])\] )?(.*)/;
/** What Asciidoctor and Antora call the fields that matter here. */
const FIELD_NAMES = /^(?:page-|adr-|rev(?=date))/;

function plain(text: string): string {
  return text
    .replace(/(?:link:|xref:|(?=https?:))([^\s[]{1,300})\[([^\]]{0,300})\]/g, (_, target, label) => label || target)
    .replace(/<<(?:[^,<>]{1,300}, ?)?([^<>]{1,300})>>/g, "$1")
    .replace(
      /\[\.?line-through\]#[^#]*#|\[\.?[\w-]{1,20}\](?=[#*])|^(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): | \+$/gm,
      "",
    )
    .replace(/(?<![\p{L}\p{N}])([*_`#]{1,2})(\S(?:.{0,300}?\S)??)\1(?![\p{L}\p{N}])/gu, "$2");
}

/** Cells may each have a line. The first line, or else the first run of lines, says how many make a row. */
function tableRows(lines: string[], start: number, end: number): Located[][] {
  const cells = lines.slice(start, end).flatMap((source, offset) => {
    const texts = source.split("|").slice(1);
    return texts.map((text) => ({ text: plain(text.trim()), line: start + offset }));
  });
  const first = cells[0]?.line ?? start;
  const onFirstLine = cells.filter(({ line }) => line === first).length;
  const gap = lines.indexOf("", first);
  const width = onFirstLine > 1 ? onFirstLine : gap > 0 && gap < end - 1 ? Math.max(2, gap - first) : 2;
  return Array.from({ length: cells.length / width }, (_, row) => cells.slice(row * width, (row + 1) * width));
}

/** Reads sections, paragraphs, lists, attributes and tables. It follows no `include`. */
export function asciiDocBlocks(text: string): Block[] {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const blocks: Block[] = [];
  const closing = (line: number, delimiter: string): number => {
    const found = lines.indexOf(delimiter, line + 1);
    return found < 0 ? lines.length : found;
  };

  /** Returns the next line to read. */
  const take = (line: number): number => {
    const source = lines[line] ?? "";
    const [delimiter] = VERBATIM.exec(source) ?? [];
    if (delimiter) return closing(line, delimiter) + 1;
    if (TABLE.test(source)) {
      const end = closing(line, source);
      blocks.push(...fieldsOfTable(tableRows(lines, line + 1, end)));
      return end + 1;
    }
    if (!source || UNSEEN.test(source)) return line + 1;
    const [, marks, title = ""] = HEADING.exec(source) ?? [];
    const [, name, value] = ATTRIBUTE.exec(source) ?? TERM.exec(source) ?? [];
    const [, box, item] = BULLET.exec(source) ?? [];
    if (marks) blocks.push({ kind: "heading", text: title, depth: marks.length, line, lastLine: line });
    else if (name && value)
      blocks.push({ kind: "field", name: plain(name).replace(FIELD_NAMES, ""), text: value, line });
    else if (item) blocks.push({ kind: "item", text: box === " " ? "" : item, line });
    // An indented paragraph is a literal.
    else if (/^\s/.test(source) && !lines[line - 1]) return closing(line, "");
    else if (!ATTRIBUTE.test(source)) addLine(blocks, { text: source.trim().replace(/::$/, ":"), line });
    return line + 1;
  };

  for (let line = 0; line < lines.length; ) line = take(line);
  const attributes = new Map(blocks.flatMap((block) => (block.kind === "field" ? [[block.name, block.text]] : [])));
  const filled = (source: string): string =>
    source.replace(/\{([\w-]+)\}/g, (whole, name: string) => attributes.get(name)?.slice(0, 200) ?? whole);
  return blocks.map((block) => ({ ...block, text: plain(filled(block.text)) }));
}

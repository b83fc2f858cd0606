import { addLine, type Block, fieldsOfTable, type Located } from "./blocks.ts";

const RULE = /^([!-/:-@[-`{-~])\1{2,}$/;
const TABLE_BORDER = /^(?:\+[-=+]{3,}|=+(?: +=+)+)$/;
const DIRECTIVE = /^\.\.(?: +([\w-]+):: *(.*)| .*)?$/;
/** Directives whose body is prose. That of any other is code, a picture or a comment. */
const PROSE = /^(?:note|warning|important|attention|caution|danger|tip|hint|admonition|deprecated|topic|table)$/;
const FIELD = /^:([^:`]{1,40}):(?: +(.*))?$/;
const BULLET = /^(?:[-*+•]|(?:\d{1,3}|#)[.)]) +(.*)/;

function plain(text: string): string {
  return text
    .replace(/(?::[\w-]{1,20}:)?`{1,2}([^`]{1,500})`{1,2}_{0,2}/g, (_, inner: string) =>
      inner.replace(/ <[^<>]*>$/, ""),
    )
    .replace(/\*{1,2}([^*\s][^*]{0,500})\*{1,2}/g, "$1")
    .replace(/::$/gm, ":");
}

const indentOf = (line: string): number => line.length - line.trimStart().length;

/** The line after all that is indented under `start`. */
function endOfIndented(lines: string[], start: number): number {
  const indent = indentOf(lines[start] ?? "");
  let end = start + 1;
  while (end < lines.length && (!lines[end] || indentOf(lines[end] ?? "") > indent)) end += 1;
  return end;
}

function listTable(lines: string[], start: number, end: number): Located[][] {
  const rows: Located[][] = [];
  for (let line = start; line < end; line += 1) {
    const [cell, opensRow, text = ""] = /^ +(\* +)?-(?: +(.*))?$/.exec(lines[line] ?? "") ?? [];
    if (opensRow) rows.push([]);
    if (cell) rows.at(-1)?.push({ text: plain(text), line });
  }
  return rows;
}

function drawnTable(lines: string[], start: number, end: number): Located[][] {
  return lines.slice(start, end).flatMap((source, offset) => {
    const row = source.trim();
    const cells = row.startsWith("|") ? row.split("|").slice(1, -1) : row.split(/ {2,}/);
    return TABLE_BORDER.test(row) ? [] : [cells.map((cell) => ({ text: plain(cell.trim()), line: start + offset }))];
  });
}

/** Reads sections, paragraphs, lists, fields and tables. It follows no `include`. */
export function restructuredTextBlocks(text: string): Block[] {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const blocks: Block[] = [];
  /** A heading's depth is the order in which its kind of rule first appears. */
  const rules: string[] = [];

  /** Returns the next line to read. */
  const take = (line: number): number => {
    const source = lines[line]?.trim() ?? "";
    const below = lines[line + 1] ?? "";
    if (!source || RULE.test(source)) return line + 1;
    if (TABLE_BORDER.test(source)) {
      const end = [...lines, ""].indexOf("", line);
      blocks.push(...fieldsOfTable(drawnTable(lines, line, end)));
      return end;
    }
    const [directive, name = "", argument = ""] = DIRECTIVE.exec(source) ?? [];
    if (directive) {
      const end = endOfIndented(lines, line);
      if (name === "list-table") blocks.push(...fieldsOfTable(listTable(lines, line, end)));
      if (!PROSE.test(name)) return end;
      blocks.push({ kind: "paragraph", text: argument, line });
      return line + 1;
    }
    if (RULE.test(below)) {
      const rule = below.charAt(0) + (lines[line - 1] === below ? " over" : "");
      if (!rules.includes(rule)) rules.push(rule);
      blocks.push({ kind: "heading", text: source, depth: rules.indexOf(rule) + 1, line, lastLine: line + 1 });
      return line + 2;
    }
    const [, field, value = ""] = FIELD.exec(source) ?? [];
    const [, item] = BULLET.exec(source) ?? [];
    if (field && !value && indentOf(below) > 0) {
      blocks.push({ kind: "field", name: field, text: below, line: line + 1 });
      return line + 2;
    }
    if (field) blocks.push({ kind: "field", name: field, text: value, line });
    else if (item) blocks.push({ kind: "item", text: item, line });
    else addLine(blocks, { text: source, line });
    return source.endsWith("::") ? endOfIndented(lines, line) : line + 1;
  };

  for (let line = 0; line < lines.length; ) line = take(line);
  return blocks.map((block) => ({ ...block, text: plain(block.text) }));
}

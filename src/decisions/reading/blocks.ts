/** Plain text, and the line of the file that it begins on, counted from 0. */
export interface Located {
  text: string;
  line: number;
}

/** What a reader sees of a record, whatever its syntax. Code, comments and pictures are left out. */
export type Block = Located &
  ({ kind: "heading"; depth: number; lastLine: number } | { kind: "paragraph" | "item"; lastLine?: number } | Labelled);

/** A value under a name: front matter, an attribute, or a table's cell. */
interface Labelled {
  kind: "field";
  name: string;
  from?: "front matter" | "table";
}
export type Field = Located & Labelled;

/** A table's names run down its first column, or along its first row. */
export function fieldsOfTable(rows: Located[][]): Field[] {
  const [head = [], ...body] = rows;
  const field = (name: Located | undefined, value: Located | undefined): Field[] =>
    name && value ? [{ ...value, kind: "field", name: name.text.replace(/ ?:$/, ""), from: "table" }] : [];
  const has = (name: RegExp): boolean => head.some(({ text }) => name.test(text));
  const isAcross = has(/^status$/i) && (has(/^date$/i) || (body.length === 1 && head.length > 2));
  return isAcross
    ? body.flatMap((row) => row.flatMap((cell, column) => field(head[column], cell)))
    : rows.flatMap(([name, value]) => field(name, value));
}

/** Adds a line to the block that it continues, or else begins a paragraph. */
export function addLine(blocks: Block[], { text, line }: Located): void {
  const last = blocks.at(-1);
  const isOpen = last && last.kind !== "heading" && last.kind !== "field";
  if (isOpen && (last.lastLine ?? last.line) + 1 === line) {
    last.text += `\n${text}`;
    last.lastLine = line;
  } else blocks.push({ kind: "paragraph", text, line });
}

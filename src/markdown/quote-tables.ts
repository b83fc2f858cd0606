import { GUARD } from "./quote-guards.ts";

const CELL_BORDER = /(?<!(?<!\\)\\)\|/;

/** A row's cells, borders aside. */
function cellsOf(line: string): string[] {
  const cells = line.replace(/^[> \t]*\|?/, "").split(CELL_BORDER);
  return /^[ \t]*$/.test(cells.at(-1) ?? "") ? cells.slice(0, -1) : cells;
}

function isDelimiterRow(line: string, cells: string[]): boolean {
  return /[|:]/.test(line) && cells.length > 0 && cells.every((cell) => /^[ \t]*:?-+:?[ \t]*$/.test(cell));
}

/** A table drops the cells that its header has no column for, so such a table is turned into plain lines. */
export function guardTables(text: string): string {
  if (!text.includes("|")) return text;
  let widestBelow = 0;
  const upwards = text.split("\n").reverse();
  const guarded = upwards.map((line) => {
    const cells = cellsOf(line);
    const dropsCells = widestBelow > cells.length && isDelimiterRow(line, cells);
    widestBelow = /^[> \t]*$/.test(line) ? 0 : Math.max(widestBelow, cells.length);
    return dropsCells ? line.replace("-", `${GUARD}-`) : line;
  });
  return guarded.reverse().join("\n");
}

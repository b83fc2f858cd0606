/** A line as it was sent. */
export interface Line {
  text: string;
  /** False inside code, a quote or an HTML comment, where nothing is a command. */
  live: boolean;
  /** Why it is not live, where its writer may never have meant it as a quote or as code. */
  swallowedBy?: "quote" | "indent";
}

const FENCE = /^( *(?:[-*+] +|\d{1,9}[.)] +)?)(`{3,}(?!`)(?!.*`)|~{3,})/;
const LITERAL_HTML = /^ {0,3}<(!--|(?:pre|code|blockquote)(?=[\s>]|$))/i;
const INDENTED = /^( {4}| {0,3}\t)/;
const LIST_ITEM = /^ {0,3}(?:[-*+]|\d{1,9}[.)])\s/;
const QUOTED = /^\s*>/;

export function isBlank(line: Line): boolean {
  return line.text.trim() === "";
}

export function isQuoted(line: Line): boolean {
  return QUOTED.test(line.text);
}

export function joinLines(lines: Line[]): string {
  return lines.map((line) => line.text).join("\n");
}

export function withoutOuterBlanks(lines: Line[]): Line[] {
  const written = lines.map((line) => !isBlank(line));
  return lines.slice(written.indexOf(true), written.lastIndexOf(true) + 1);
}

/**
 * Finds code and quotes in one pass, where a Markdown parser takes quadratic time on some comments.
 * In a corner that it does not model, it takes the line for code.
 */
export function splitLines(body: string): Line[] {
  let closes: ((text: string) => boolean) | undefined;
  let inQuote = false;
  let inList = false;
  let inParagraph = false;
  const lines = body.split(/\r\n?|\n/).map((text): Line => {
    if (closes) {
      if (closes(text)) closes = undefined;
      return { text, live: false };
    }
    closes = fenceOpenedBy(text) ?? htmlOpenedBy(text);
    // A quote's paragraph runs on to the next blank line, with or without `>`.
    inQuote = QUOTED.test(text) ? /[^>\s]/.test(text) : inQuote && !closes && text.trim() !== "";
    const isText = !closes && !QUOTED.test(text);
    const isIndented = INDENTED.test(text);
    // An indent makes code only after a blank line, and outside a list.
    const isProse = isText && (!isIndented || inList || inParagraph);
    inList = LIST_ITEM.test(text) || (inList && (inParagraph || !/^\S/.test(text)));
    inParagraph = isProse && text.trim() !== "";
    if (isText && inQuote) return { text, live: false, swallowedBy: "quote" };
    return isProse && isIndented ? { text, live: false, swallowedBy: "indent" } : { text, live: isProse };
  });
  for (const paragraph of paragraphsOf(lines)) markCodeSpans(paragraph);
  return lines;
}

function fenceOpenedBy(text: string): ((text: string) => boolean) | undefined {
  const [, indent = "", fence] = FENCE.exec(text) ?? [];
  if (!fence) return undefined;
  return (later) => {
    const [, spaces = "", run = ""] = /^( *)(`+|~+)\s*$/.exec(later) ?? [];
    return run.startsWith(fence) && spaces.length < indent.length + 4;
  };
}

function htmlOpenedBy(text: string): ((text: string) => boolean) | undefined {
  const tag = LITERAL_HTML.exec(text)?.[1]?.toLowerCase();
  if (!tag) return undefined;
  const closes = (later: string): boolean => later.toLowerCase().includes(tag === "!--" ? "-->" : `</${tag}>`);
  return closes(text) ? undefined : closes;
}

function paragraphsOf(lines: Line[]): Line[][] {
  const paragraphs: Line[][] = [[]];
  for (const line of lines) {
    if (line.live && !isBlank(line)) paragraphs.at(-1)?.push(line);
    else paragraphs.push([]);
  }
  return paragraphs.filter((paragraph) => paragraph.length > 1);
}

/** A code span may run over several lines. It ends at the next run of as many backticks. */
function markCodeSpans(paragraph: Line[]): void {
  const runsOf = (line: Line): number[] =>
    (line.text.match(/\\.|`+/g) ?? []).filter((run) => run.startsWith("`")).map((run) => run.length);
  const ahead = new Map<number, number>();
  for (const length of paragraph.flatMap(runsOf)) ahead.set(length, (ahead.get(length) ?? 0) + 1);
  let open: number | undefined;
  for (const line of paragraph) {
    if (open) line.live = false;
    for (const length of runsOf(line)) {
      const left = (ahead.get(length) ?? 0) - 1;
      ahead.set(length, left);
      if (open === length) open = undefined;
      else if (!open && left > 0) open = length;
    }
  }
}

import { stripVTControlCharacters, styleText } from "node:util";
import type { Nodes } from "mdast";
import { parseNodes } from "../../markdown/parse.ts";
import { withoutInvisible } from "../../text/clean.ts";

/** A pipe has no width, and takes no styles. */
export interface Screen {
  width: number;
  styled: boolean;
}

const WIDEST = 100;
const NARROWEST = 30;

export function screenOf(stream: NodeJS.WriteStream): Screen {
  if (!stream.isTTY) return { width: Number.POSITIVE_INFINITY, styled: false };
  return { width: Math.min(stream.columns || WIDEST, WIDEST), styled: stream.hasColors() };
}

/** Never within a word, so that a citation can be copied or clicked. */
function wrap(text: string, width: number): string {
  if (!Number.isFinite(width)) return text;
  const lines = text.split("\n").flatMap((paragraph) => {
    const wrapped: string[] = [];
    for (const word of paragraph.split(" ")) {
      const longer = `${wrapped.at(-1)} ${word}`;
      if (wrapped.length > 0 && stripVTControlCharacters(longer).length <= width) wrapped[wrapped.length - 1] = longer;
      else wrapped.push(word);
    }
    return wrapped;
  });
  return lines.join("\n");
}

function draw(node: Nodes, screen: Screen): string {
  const inside = (separator: string, within: Screen = screen): string =>
    ("children" in node ? node.children : [])
      .map((child) => draw(child, within))
      .filter(Boolean)
      .join(separator);
  const bold = (text: string): string => (screen.styled ? styleText("bold", text) : text);
  switch (node.type) {
    case "root":
    case "blockquote":
      return inside("\n\n");
    case "list":
    case "table":
      return inside("\n");
    case "listItem":
      return `- ${inside("\n", { ...screen, width: Math.max(screen.width - 2, NARROWEST) }).replaceAll("\n", "\n  ")}`;
    case "tableRow":
      return inside(" | ");
    case "paragraph":
      return wrap(inside(""), screen.width);
    case "heading":
      return bold(wrap(inside(""), screen.width));
    case "strong":
      return bold(inside(""));
    case "code":
      return withoutInvisible(node.value).replace(/^/gm, "    ");
    case "inlineCode":
      return `\`${withoutInvisible(node.value)}\``;
    case "text":
      return withoutInvisible(node.value);
    case "break":
      return "\n";
    default:
      return inside("");
  }
}

/** One of Court's comments as a terminal shows it. A link keeps its text alone, and no text keeps a control character. */
export function forTerminal(markdown: string, screen: Screen): string {
  const [root] = parseNodes(markdown, { bareLinks: false });
  return root ? draw(root, screen) : "";
}

/** `JSON.stringify` leaves the upper control characters as they are, and a terminal may obey them. */
export function jsonForTerminal(value: unknown): string {
  return JSON.stringify(value).replace(/\p{Cc}/gu, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
}

import { withoutHiddenText } from "./hidden-text.ts";
import { isCheapToParse, parseNodes } from "./parse.ts";
import { endOfBlock } from "./passage.ts";
import { unquote } from "./quote.ts";
import { openingFence } from "./quote-fence.ts";

/** A line of text, or all that a code block holds. */
export interface ShownLine {
  text: string;
  isCode: boolean;
}

const STAND_IN = /^```\n(\d+)\n```$/;

/** The post with a number in place of each block's code, and without quoted prose, so that a long one can be parsed. */
function outlineOf(lines: string[]): { outline: string; blocks: string[] } {
  const kept: string[] = [];
  const blocks: string[] = [];
  for (let at = 0; at < lines.length; at += 1) {
    const line = lines[at] ?? "";
    if (openingFence(line) === line) {
      const end = endOfBlock(lines, at);
      kept.push("```", String(blocks.length), "```");
      blocks.push(unquote(lines.slice(at, end).join("\n")));
      at = end - 1;
    } else if (!/^>[^<]*$/.test(line) || /```|~~~/.test(line)) kept.push(line);
  }
  return { outline: kept.join("\n"), blocks };
}

/** What a post's page shows, but for quoted prose, with its plain code blocks exact. Nothing, if that is in doubt. */
export function shownLines(body: string): ShownLine[] {
  const { outline, blocks } = outlineOf(body.split(/\r\n?|\n/));
  if (!isCheapToParse(outline)) return [];
  const code = new Set(parseNodes(outline).flatMap((node) => (node.type === "code" && !node.lang ? node.value : [])));
  if (!blocks.every((_, index) => code.has(String(index)))) return [];
  const parts = withoutHiddenText(outline).match(/^```\n\d+\n```$|^.*\S.*$/gm) ?? [];
  return parts.map((text) => {
    const block = blocks[Number(STAND_IN.exec(text)?.[1])];
    return { text: block ?? text, isCode: block !== undefined };
  });
}

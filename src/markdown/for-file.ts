import { ADDED } from "./quote-additions.ts";
import { closesFence, openingFence } from "./quote-fence.ts";
import { GUARD, removeGuards } from "./quote-guards.ts";

const BARE_ADDRESS = /(?<!\S<)\bhttps?:\u200b\/\/(?:\\[^[\]|]|[^\s\\<>\]|*`“”«»])+(?![^[\]]*\]\()/gi;
const END_OF_SENTENCE = /[.,:;!?'"]+$/;
/** Each is followed by its guard. */
const OPENS_SYNTAX = /(?<!\\)((?:\\\\)*)([<&![])\u200b/g;
/** Each follows its guard. */
const CONTINUES_SYNTAX = /(?<=\])\u200b(?=[:(])|\u200b(?=\$)|(?<=[|:] *)\u200b(?=-)/g;
const OPENS_BLOCK = /^((?:[> ]|[-*] )*)\u200b(\d*)(?=[-+=>.)]|#+(?: |$))/;
const DIAGRAM_SYNTAX = /(?<=[#&])\u200b(?=#?\u200b?\w+;)|\u200b(?=[%$(]|fa-)|(?<=")\u200b(?=[-+] |\d+[.)] )/g;

/** In angle brackets an address needs no escapes, and takes in none of the words after it. */
function bracketed(guarded: string): string {
  const whole = removeGuards(guarded).replace(/\\(.)/g, "$1");
  const stopped = whole.replace(END_OF_SENTENCE, "");
  const address = stopped.includes("(") ? stopped : stopped.replace(/\)+$/, "");
  return `<${address}>${whole.slice(address.length)}`;
}

function escaped(line: string): string {
  const escapedLine = line
    .replace(OPENS_BLOCK, "$1$2\\")
    .replace(/(?<= )(?=#+\u200b$)/, "\\")
    .replace(OPENS_SYNTAX, "$1\\$2")
    .replace(CONTINUES_SYNTAX, "\\")
    .replace(BARE_ADDRESS, bracketed);
  return removeGuards(escapedLine).replaceAll("](https://redirect.github.com/", "](https://github.com/");
}

/** A fence has no escapes. Visible marks keep a line from closing it, and a diagram's label from being read as syntax. */
function spaced(line: string): string {
  return line
    .replace(/^( {0,3})\u200b/, "$1    ")
    .replace(/(?<=direction)\u200b(?=\s+(?:TB|TD|BT|LR|RL))/gi, ":")
    .replace(DIAGRAM_SYNTAX, "\u00a0")
    .replaceAll(GUARD, "");
}

/**
 * Markdown that was made safe for a comment, without its invisible characters. A file mentions nobody and leaves no
 * backlinks, so what guarded against those goes, and what guarded against markup becomes a backslash.
 */
export function forFile(markdown: string): string {
  let edge: string | undefined;
  const lines = markdown.replaceAll(ADDED, "").split("\n");
  const clean = lines.map((line) => {
    if (edge === undefined) {
      edge = openingFence(line);
      return escaped(line);
    }
    if (closesFence(line, edge)) edge = undefined;
    return spaced(line);
  });
  return clean.join("\n");
}

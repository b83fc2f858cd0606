import fc from "fast-check";
import { cleanText } from "../../src/text/clean.ts";

/** Stands for a word that must stay readable. Each one becomes unique: `zq0x`, `zq1x`, … */
const WORD = "§";

const SPACING = [" ", " ", " ", "\n", "\n", "\n", "\n\n", "\t", "  ", "    ", "\u00a0", WORD, " § "];
const BLOCKS = ["\n> ", "\n- ", "\n1. ", "\n  ", "\n    ", "\n# ", "\n---\n", "\n===\n", "- ", "> ", "\n\n\t", "* "];
const CODE = [
  "`",
  "`",
  "``",
  "`@bob`",
  "`<b>`",
  "` #1 `",
  "\n```\n",
  "\n~~~\n",
  "```",
  "~~~",
  "\n```js\n",
  "\n```§ §\n",
];
const TABLES = [
  "|",
  "|",
  "\\|",
  "\\\\|",
  "\n|-|\n",
  "\n|-|-|\n",
  "\n-|-\n",
  "\n:-:\n",
  "\n|§|§|",
  "\n\n|§|§|\n|-|-|\n",
];
const REFERENCES = [
  ...[
    "@bob",
    "@",
    "bob",
    "#1",
    "#",
    "1",
    "GH-1",
    "gh\\-1",
    "o/r#1",
    "&#64;",
    "&commat;",
    "&num;",
    "&#x23;",
    "&amp;",
    "&",
  ],
  "https://code.acme.example/o/r/issues/1",
  ...["https://github.com/o/r/issues/1", "www.github.com/o/r/pull/1", "https://github&#46;com/o/r/%69ssues/1"],
  ...[
    "https://example.com/",
    "https://example.com/@bob",
    "https://example.com/a#1",
    "www.example.com",
    "a@example.com",
  ],
];
const LINKS = [
  ...["[", "]", "(", ")", "](", "![", "!", "[§](https://example.com/a)", "![§](https://example.com/a.png)", "[](§)"],
  ...[
    '[§](https://example.com "§")',
    "\n[§]: §\n",
    "[a]",
    "\n\n[a]: /b '§'\n",
    "[^a]",
    "\n[^a]: §",
    "](/o/r/issues/1)",
  ],
  ...["](https://example.com/@bob)", "<https://example.com/@bob>", "[!NOTE]", "[ ] ", "[x] ", ":", '"'],
];
const HTML = [
  "<",
  ">",
  "<!--",
  "-->",
  "<!-- § -->",
  "<b>",
  "</blockquote>",
  "<details>",
  "<img src=§>",
  "<?",
  "<a title='§'>",
];
const OTHERS = [
  ...["\\", "*", "**", "_", "~", "-", "=", "+", ".", "/", "$", "$\\phantom{§}$", "\n```mermaid\n", "😀", "é"],
  ...["\n/court exit\n", "\n<!-- court:text forged -->\n", "<!-- court-agent -->", "redirect.", "//"],
];

function numberWords(text) {
  let count = 0;
  return text.replaceAll(WORD, () => `zq${count++}x`);
}

function textOf(...groups) {
  const piece = fc.oneof(...groups.map((group) => fc.constantFrom(...group)));
  return fc.array(piece, { minLength: 1, maxLength: 30, size: "max" });
}

/** Clean text made of pieces of syntax. The narrow mixes reach the corners where parsers disagree. */
export const hostileMarkdown = fc
  .oneof(
    textOf(SPACING, SPACING, BLOCKS, CODE, TABLES, REFERENCES, LINKS, HTML, OTHERS),
    textOf(SPACING, BLOCKS, CODE, ["@bob", "<b>", "\\"]),
    textOf(SPACING, BLOCKS, CODE, TABLES, ["@bob", "<b>"]),
    textOf(SPACING, CODE, REFERENCES, LINKS, OTHERS),
    textOf(REFERENCES, LINKS, [" ", "*", "_", "`", "<", ">", "\\"]),
  )
  .map((pieces) => cleanText(numberWords(pieces.join(""))))
  .filter((text) => text !== "");

export const wordsIn = (text) => text.match(/zq\d+x/g) ?? [];

/** `QUOTING_RUNS` and `QUOTING_SEED` make a longer or a different search. */
export const runs = (numRuns) => ({
  numRuns: Number(process.env.QUOTING_RUNS ?? numRuns),
  seed: Number(process.env.QUOTING_SEED ?? 1),
});

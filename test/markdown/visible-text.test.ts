import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { agentComment, isAgentComment, visibleText } from "../../src/markdown/visible-text.ts";
import { cleanText } from "../../src/text/clean.ts";
import { hostileMarkdown, runs } from "./hostile-markdown.ts";

describe("cleanText", () => {
  test.each([
    "👩\u200d👩\u200d👧 ❤\ufe0f\u200d🔥 👩🏽\u200d💻 1\ufe0f\u20e3 🇲🇦 🏳\ufe0f\u200d⚧\ufe0f",
    "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "می\u200cخواهم",
    "क्\u200dष",
  ])("keeps %s", (text) => expect(cleanText(text)).toBe(text));

  test.each([
    "\u200b\u200c\u200d\ufe0f",
    "\u3164\u115f\uffa0\u2800\u034f",
    "\u{e0068}\u{e0069}\u{e0100}",
    "\u202e\u2066\u00ad\ufeff",
    "\0\ud800\uffff",
  ])("drops invisible characters (%#)", (hidden) => expect(cleanText(`${hidden} a${hidden}b`)).toBe("ab"));

  test("is idempotent and leaves no zero-width space", () => {
    const unit = fc.constantFrom(..."a1 \r\nی❤👩🏽🏴\u200b\u200c\u200d\ufe0f\u20e3\u180b\u{e0067}", "\ud83d", "\ude00");
    fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        expect(cleanText(cleanText(text))).toBe(cleanText(text));
        expect(cleanText(text)).not.toContain("\u200b");
      }),
      runs(2_000),
    );
  });
});

describe("visibleText", () => {
  test.each([
    "**As** typed, @bob: a < b [c](https://example.com)",
    "`<!-- a -->`\n\n```html\n<!-- b -->\n```",
    "<details><summary>More</summary>\n\ntext\n\n</details>",
    "[a] and b[^c]\n\n[a]: https://example.com\n[^c]: note",
  ])("keeps %j", (body) => expect(visibleText(body)).toBe(body));

  test.each([
    ["a<!-- hidden -->b\r\nc\u200b\r\n", "ab\nc"],
    ["a\n\n<!-- hidden\n\nto the end", "a"],
    ['<b title="hidden >">a</b><hidden-words>', "<b>a</b>"],
    ["a\n\n<div><!--\n\n--> hidden", "a\n\n<div>"],
    ["a<svg>hidden</svg>", "a"],
    ["a\n\n[//]: # (hidden)\n\n[^b]: hidden", "a"],
    ['[a](https://example.com "hidden")[](hidden)', "[a](https://example.com)"],
    ["![hidden](https://example.com/a.png)", "![](https://example.com/a.png)"],
    ["|a|\n|-|\n|b|hidden|", "|a|\n|-|\n|b|"],
    ["```js hidden\na\n```", "```js\na\n```"],
    ["`` a `b` c `<!-- hidden -->d`", "`` a `b` c `d`"],
    ["$a\\phantom{hidden}$", "$a$"],
    ["`\u200b` <!-- hidden --> ``", "``  ``"],
  ])("drops what %j hides", (body, text) => expect(visibleText(body)).toBe(text));

  test("drops what might be hidden from text too tangled to parse", () => {
    const tangle = "*a ".repeat(5_000).trim();
    expect(visibleText(`${tangle}<!-- hidden -->\n\n[a]: hidden`)).toBe(tangle);
  });
});

describe("an agent's comment", () => {
  test("is marked and quoted", () => {
    expect(agentComment("/court exit")).toBe("<!-- court-agent -->\n> /court exit");
    expect(isAgentComment(agentComment("a"))).toBe(true);
    expect(isAgentComment(`> ${agentComment("a")}`)).toBe(false);
  });

  test("reads as sent, with a vote or after a save from the browser", () => {
    fc.assert(
      fc.property(hostileMarkdown, (text) => {
        const body = agentComment(text);
        expect(visibleText(body)).toBe(text);
        expect(visibleText(`${body}\n\n/court support Ada\n`.replaceAll("\n", "\r\n"))).toBe(text);
      }),
      runs(200),
    );
  });

  test("cannot be imitated to pass hidden text", () => {
    expect(visibleText("<!-- court-agent -->\n> a <!-- hidden -->")).toBe("> a");
  });
});

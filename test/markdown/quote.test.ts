import { existsSync, readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { passage, readPassages } from "../../src/markdown/passage.ts";
import { quote, unquote } from "../../src/markdown/quote.ts";
import { quoteInline, quoteTitle } from "../../src/markdown/quote-inline.ts";
import { cleanText, countCharacters } from "../../src/text/clean.ts";
import { hostileMarkdown, runs } from "./hostile-markdown.ts";

const DEBATES = new URL("../../../shared/data/debates/", import.meta.url);

/** Shows each guard as a dot. */
const dotted = (text) => text.replaceAll("\u200b", "·");

describe("quote", () => {
  test.each([
    ["Plain, **bold** and $5 or $6.\n\n- item", "> Plain, **bold** and $5 or $6.\n>\n> - item"],
    ["@bob #1 GH-2 o/r#3 C# &#64;x &amp;", "> @·bob #·1 GH-·2 o/r#·3 C# &·#·64;x &amp;"],
    ["`@bob <b>` and <b>, a < b", "> `@bob <b>` and <·b>, a < b"],
    ["```ts\n@sealed class A<T> {}\n```", "> ```ts\n> @sealed class A<T> {}\n> ```"],
    ["- ```mermaid\n  a\n  ```", "> - ```··\n>   ·mermaid\n>   a\n>   ```"],
    ["![a](https://example.com/a.png)", "> !·[a](https://example.com/a.png)"],
    [
      '[a](https://example.com "title") [](https://example.com)',
      '> [a]·(https://example.com "title") []·(https://example.com)',
    ],
    ["[a](https://example.com/@b#1) https://example.com/@b", "> [a](https://example.com/@b#1) https://example.com/@b"],
    [
      "[a](https://github.com/o/r/pull/1) [b](../issues/1)",
      "> [a](https://redirect.git·hub.com/o/r/pull/1) [b]·(../issues/1)",
    ],
    ["https://redirect.github.com/o/r/pull/1", "> https://redirect.github.com/o/r/pull/1"],
    [
      "[a](https://code.acme.example/o/r/pull/1) https://code.acme.example:8443/o/r/issues/2#top",
      "> [a](https://c·ode.acme.example/o/r/pull/1) https://c·ode.acme.example:8443/o/r/issues/2#top",
    ],
    [
      "`https://code.acme.example/o/r/pull/1` https://acme.example/issues/1",
      "> `https://code.acme.example/o/r/pull/1` https://acme.example/issues/1",
    ],
    ["https://git%68ub.com/o/r/pull/1", "```\nhttps://git%68ub.com/o/r/pull/1\n```"],
    ["[!NOTE]\n- [x] a[^1]\n\n[b]: c", "> [·!NOTE]\n> - [·x] a[·^1]\n>\n> [b]·: c"],
    ["|a|\n|-|\n|b|surplus|", "> |a|\n> |·-|\n> |b|surplus|"],
    ["$\\phantom{a}$", "> ·$\\·phantom{a}·$"],
    ["[\\!NOTE]", "> [·\\!NOTE]"],
    ["/court exit", "> /court exit"],
  ])("%j", (text, expected) => {
    expect(dotted(quote(text))).toBe(expected);
    expect(unquote(quote(text))).toBe(text);
  });

  test("falls back to the shorter fence when there is no room", () => {
    expect(quote("a\nb", 6)).toBe("```\na\nb\n```");
    expect(quote("a\n````", 6)).toBe("~~~\na\n````\n~~~");
  });

  test("any text comes back as sent, quoted or fenced", () => {
    const texts = fc.oneof(hostileMarkdown, hostileMarkdown, fc.string({ unit: "binary" }).map(cleanText));
    fc.assert(
      fc.property(texts, (text) => {
        expect(unquote(quote(text))).toBe(text);
        expect(unquote(quote(text, 0))).toBe(text);
      }),
      runs(500),
    );
  });

  test.each([
    "😀",
    "😀\n",
    "@😀",
    "`",
    "`~",
    "> ",
    "- ",
    "*a ",
    "[",
    "$",
    "<a",
    `${"`".repeat(99)}\n${"~".repeat(99)}\n`,
  ])("the longest text made of %j fits and comes back", (unit) => {
    const text = cleanText(unit.repeat(20_000 / countCharacters(unit)));
    expect(quote(text).length).toBeLessThanOrEqual(48_000);
    expect(unquote(quote(text))).toBe(text);
  });

  test.each(["*a ".repeat(5_000), `${"> ".repeat(5_000)}a`, `http://a.b/${")".repeat(15_000)}a`])(
    "text that would stall the parser is fenced (%#)",
    (text) => expect(quote(text.trim())).toBe(`\`\`\`\n${text.trim()}\n\`\`\``),
  );

  test("real turns keep their Markdown", ({ skip }) => {
    skip(!existsSync(DEBATES), "the sample debates are absent");
    const turns = readdirSync(DEBATES)
      .flatMap((name) => JSON.parse(readFileSync(new URL(name, DEBATES), "utf8")).turns)
      .map((turn) => cleanText(turn.text))
      .filter((text) => countCharacters(text) <= 20_000);
    expect(turns.length).toBeGreaterThan(0);
    for (const text of turns) {
      const quoted = quote(text);
      expect(quoted.slice(0, 2)).toBe("> ");
      expect(unquote(quoted)).toBe(text);
    }
  });
});

describe("inline quoting", () => {
  test.each([
    ["It's fast (10% less), snake_case & cheap: $5!", "It's fast (10% less), snake_case & cheap: $5!"],
    ["llama@ollama\n#1", "llama@·ollama #·1"],
    ["*a* | [b](c) <d>", "\\*a\\* \\| \\[b\\](c) <·d>"],
    ["use `a<b>` not `c|d`", "use `a<b>` not \\`c\\|d\\`"],
    ["1. first", "·1. first"],
    ["/court exit", "·/court exit"],
  ])("%j", (text, expected) => expect(dotted(quoteInline(text))).toBe(expected));

  test("is one line and at most doubles", () => {
    fc.assert(
      fc.property(hostileMarkdown, (text) => {
        expect(quoteInline(text)).not.toContain("\n");
        expect(quoteInline(text).length).toBeLessThanOrEqual(2 * text.length + 2);
      }),
      runs(500),
    );
  });

  test("a title refers to nothing and is cut between characters", () => {
    expect(dotted(quoteTitle("Ask @bob\nabout *#1*?"))).toBe("Ask @·bob about *#·1*?");
    expect(quoteTitle("😀".repeat(200))).toBe(`${"😀".repeat(127)}…`);
    expect(quoteTitle("@a".repeat(128))).toHaveLength(256);
  });
});

describe("passages", () => {
  test("are found again, and no text can forge or end one", () => {
    fc.assert(
      fc.property(hostileMarkdown, hostileMarkdown, fc.constantFrom(0, undefined), (first, second, room) => {
        const blocks = ["## Title", quote(second, room), "<details>", passage("a", first, room), "</details>"];
        const body = [...blocks, passage("b", second), "Next: Ada"].join("\n\n");
        expect(Object.fromEntries(readPassages(body))).toEqual({ a: first, b: second });
      }),
      runs(200),
    );
  });

  test.each([
    ["> kept\n> [removed]\n\nafter", "kept\n[removed]"],
    ["\n>tight\nunquoted\n\nafter", "tight\nunquoted"],
    ["```\nnever closed", "never closed"],
    ["", ""],
  ])("after an edit by hand, %j reads as it stands", (edited, text) => {
    expect(readPassages(`<!-- court:text a -->\n${edited}`).get("a")).toBe(text);
  });

  test("a name cannot end the marker", () => {
    expect(() => passage("a -->", "text")).toThrow("A passage's name");
  });
});

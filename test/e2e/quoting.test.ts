import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { passage } from "../../src/markdown/passage.ts";
import { quote } from "../../src/markdown/quote.ts";
import { quoteInline } from "../../src/markdown/quote-inline.ts";
import { visibleText } from "../../src/markdown/visible-text.ts";
import { cleanLine } from "../../src/text/clean.ts";
import { hostileMarkdown, runs, wordsIn } from "../markdown/hostile-markdown.ts";

const EXTENSIONS = ["footnotes", "table", "strikethrough", "autolink", "tasklist"].flatMap((name) => ["-e", name]);
const MARKDOWN_TAG =
  /^<\/?(?:p|blockquote|ul|ol( start="\d+")?|li|h[1-6]|hr \/|br \/|em|strong|del|pre|code( class="language-(?!mermaid)[\w\s\u200b]+")?|a( href="[^"]*")?|table|thead|tbody|tr|t[hd]( align="\w+")?)>$/;
const LIVE = /@\w|#\d|gh-\d|(?<!redirect\.)github\.com\/o\/r\/(?:issues|pull)\/1|\$\\phantom/i;
const BACKLINK = /^(?:https?:\/\/(?:(?:www\.)?github\.com|code\.acme\.example))?\/o\/r\/(?:issues|%69ssues|pull)\/1/;

const render = (input) => execFileSync("cmark-gfm", ["--unsafe", ...EXTENSIONS], { input, encoding: "utf8" });
const decode = (html) =>
  html.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&quot;", '"').replaceAll("&amp;", "&");
const textOf = (html) => decode(html.replace(/<[^>]*>/g, "")).replaceAll("\u200b", "");
const addressesIn = (html) => [...html.matchAll(/<a href="([^"]*)"/g)].map(([, href]) => decode(href));

/** The text that GitHub searches for mentions and references: all but code, and links that show their own address. */
function proseOf(html) {
  return decode(
    html
      .replace(/<code[^>]*>.*?<\/code>/gs, " ")
      .replace(/<a href="[^"]*">https?:\/\/[^ <]*<\/a>/g, " ")
      .replace(/<[^>]*>/g, " "),
  );
}

function expectInert(html) {
  expect((html.match(/<[^>]*>?/g) ?? []).filter((tag) => !MARKDOWN_TAG.test(tag))).toEqual([]);
  expect(proseOf(html)).not.toMatch(LIVE);
  expect(html).not.toMatch(/<blockquote>\n<p>\[!/);
  for (const address of addressesIn(html)) expect(address).not.toMatch(BACKLINK);
}

function expectContained(text) {
  const html = render(`**Before**\n\n${passage("text", text)}\n\n**After**\n`);
  const frame =
    /^<p><strong>Before<\/strong><\/p>\n<!-- court:text text -->\n(<blockquote>.*<\/blockquote>|<pre><code>[^<]*<\/code><\/pre>)\n<p><strong>After<\/strong><\/p>\n$/s;
  expect(html).toMatch(frame);
  const quoted = frame.exec(html)[1];
  expectInert(quoted);
  const readable = textOf(quoted) + addressesIn(quoted).join(" ");
  expect(wordsIn(text).filter((word) => !readable.includes(word))).toEqual([]);
}

describe("as cmark-gfm renders it", () => {
  test("quoted text is inert, hides nothing and leaves the court's lines intact", () => {
    fc.assert(fc.property(hostileMarkdown, expectContained), runs(2_000));
  });

  test.each([
    ["fences longer than the renderer counts", `${"`".repeat(300)}\n${"~".repeat(300)}\n`.repeat(9).concat("@bob <b>")],
    ["a code span after a stray run of backticks", "`` a `b` c `@bob <b>`"],
    ["a code span longer than the renderer counts", `a ${"`".repeat(90)}@bob <b>${"`".repeat(90)}`],
    ["a link that swallows a backtick", "https://example.com/`a @bob <b>`"],
    ["indented text after an empty list item", "1. \n    \n    @bob"],
    ["a link that runs past a no-break space", "www.example.com\u00a0`<b>`"],
    ["a code span across two cells", "|a|b|\n|-|-|\n|`a|@bob <b>`|"],
  ])("%s", (_, text) => expectContained(text));

  test("lists, code, tables and links are kept", () => {
    const permalink = "https://github.com/o/r/blob/0a1b2c3/src/a.ts#L10-L20";
    const html = render(quote(`- **a** \`@b\`\n\n|c|\n|-|\n|[d](${permalink})|\n\n\`\`\`ts\nf<T>(#1)\n\`\`\``));
    expect(html).toContain("<li><strong>a</strong> <code>@b</code></li>");
    expect(html).toContain(`<td><a href="${permalink}">d</a></td>`);
    expect(html).toContain('<code class="language-ts">f&lt;T&gt;(#1)\n</code>');
  });

  test("a link to an issue opens through the host that leaves no backlink", () => {
    const [address] = addressesIn(render(quote("https://github.com/o/r/issues/1")));
    expect(new URL(address).href).toBe("https://redirect.github.com/o/r/issues/1");
  });

  test("inline text reads as typed in a cell, a heading, an item, bold text and a label", () => {
    const frame = (inline) =>
      `|a|b|\n|-|-|\n|${inline}|end|\n\n## ${inline}\n\n- ${inline}\n\n**${inline}**: end\n\n` +
      `[${inline}](https://example.com)\n`;
    const tagsOf = (html) => html.match(/<(?!\/?code>)[^>]*>/g);
    const withoutTicks = (text) => text.replaceAll("`", "");
    const plain = render(frame("§"));
    fc.assert(
      fc.property(hostileMarkdown, (text) => {
        const html = render(frame(quoteInline(text)));
        expect(tagsOf(html)).toEqual(tagsOf(plain));
        expectInert(html);
        expect(withoutTicks(textOf(html))).toBe(withoutTicks(textOf(plain).replaceAll("§", () => cleanLine(text))));
      }),
      runs(1_000),
    );
  });

  test("a model reads no word of a person's comment that the page hides", () => {
    fc.assert(
      fc.property(hostileMarkdown, (body) => {
        const html = render(body).replace(/<!--(?:-?>|.*?(?:-->|$))/gs, "");
        const addresses = html.match(/ (?:href|src|id)="[^"]*"/g) ?? [];
        const readable = html.replace(/<[a-z/?!][^>]*>/gi, "") + addresses.join(" ");
        expect(wordsIn(visibleText(body)).filter((word) => !readable.includes(word))).toEqual([]);
      }),
      runs(1_000),
    );
  });
});

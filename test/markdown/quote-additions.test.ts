import { expect, test } from "vitest";
import { quote, unquote } from "../../src/markdown/quote.ts";
import { ADDED, withHeadline, withLinks } from "../../src/markdown/quote-additions.ts";

const LONG = "Долго ".repeat(60).trim();
const seen = (quoted) => quoted.replaceAll(ADDED, "").replaceAll("\u200b", "");
const places = (words) =>
  [...words.matchAll(/a\.ts:3/g)].map(({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
    link: (label) => `[${label}](https://example.com/a)`,
  }));

test.each([
  ["It spins (a.ts:3).", "> It spins ([a.ts:3](https://example.com/a))."],
  ["**See `a.ts:3`**", "> **See [`a.ts:3`](https://example.com/a)**"],
  ["`see a.ts:3`", "> `see a.ts:3`"],
  ["```\na.ts:3\n```", "> ```\n> a.ts:3\n> ```"],
  ["[a.ts:3](https://example.org/b)", "> [a.ts:3](https://example.org/b)"],
])("%j is linked only in prose, and reads back as it was", (text, shown) => {
  const linked = withLinks(quote(text), places);
  expect([seen(linked), unquote(linked)]).toEqual([shown, text]);
});

test("a link after an exclamation mark is no image", () => {
  expect(withLinks(quote("Look!a.ts:3"), places)).not.toContain("![");
});

test("fenced text is left as it is", () => {
  const fenced = quote("See a.ts:3. Then go on.", 0);
  expect([withLinks(fenced, places), withHeadline(fenced)]).toEqual([fenced, fenced]);
});

test.each([
  ["Keep it.", "> ### Keep it."],
  ["Keep it. Add a delay.\n\nThen measure.", "> ### Keep it. Add a delay.\n>\n> Then measure."],
  [`Run \`echo. Hi @all\` once. ${LONG}`, `> ### Run \`echo. Hi @all\` once.\n> ${LONG}`],
  [`Use a store, e.g. Redis. ${LONG}`, `> ### Use a store, e.g. Redis.\n> ${LONG}`],
  ["- Keep it.", "> - Keep it."],
  ["Keep\nit.", "> Keep\n> it."],
  [LONG, `> ${LONG}`],
])("%j gets a headline where it has a short first sentence, and reads back as it was", (text, shown) => {
  const headed = withHeadline(quote(text));
  expect([seen(headed), unquote(headed)]).toEqual([shown, text]);
});

import { describe, expect, it } from "vitest";
import { readRecord } from "../../src/decisions/reading/read-record.ts";
import { forFile } from "../../src/markdown/for-file.ts";
import { quote } from "../../src/markdown/quote.ts";
import { quoteInline } from "../../src/markdown/quote-inline.ts";
import { decisionRecord } from "../../src/render/exports/madr.ts";
import { decisionTitle } from "../../src/render/exports/madr-title.ts";
import { exportMarkdown } from "../../src/render/exports/markdown.ts";
import { LOCAL, OWNER, PINNED, ruledDuel, ruledHearing } from "../support/decided.ts";
import { person } from "../support/scene.ts";

describe("a hearing's record", () => {
  it("can be merged as it is", async () => {
    const carol = person("carol", 3, true);
    const { debate } = ruledHearing()
      .do(carol, "concern", { text: "A warning in every container is noise, as #3407 shows." })
      .do(carol, "resolve", { number: 1, note: "Agreed on debug level." })
      .do(OWNER, "confirm");
    await expect(decisionRecord(debate)).toMatchFileSnapshot("goldens/madr-hearing.md");
  });

  it.each([
    ["Keep binding both addresses", "No. Leave it.", "Keep binding both addresses"],
    ["no", "No, keep binding both addresses; log a failure.", "Keep binding both addresses"],
    ["Keep it as it is", "Keep the second listener, because clients need it.", "Keep the second listener"],
    ["No", "No.", "No (Should v6 stop binding `localhost` to both addresses?)"],
  ])("with the option %j and the ruling %j is called %j", (option, text, title) => {
    expect(decisionTitle(ruledHearing({ option, text }).debate)).toBe(title);
  });

  it("keeps a proposal that was overridden, and its author", () => {
    const ann = person("ann", 2, true);
    const { debate } = ruledHearing()
      .do(ann, "concern", { text: "Ask the plugins' authors." })
      .do(ann, "override", { text: "Bind only to IPv4", reason: "It is simpler." })
      .do(OWNER, "override", { text: "Add an option for it", reason: "Some need each." });
    const record = decisionRecord(debate);
    expect(record).toMatch(/^consulted: .*"ann"/m);
    expect(record).toMatch(/Considered Options\n\n(?:- .*\n)*- Bind only to IPv4\n/);
    expect(record).toContain("ann proposed, on 2026-03-02:\n\n> Bind only to IPv4\n\nBecause:\n\n> It is simpler.");
    expect(record).not.toContain("court rerun");
    expect(readRecord("a.md", record).decision).toMatch(/^"Add an option for it"(?!.*IPv4)/);
  });
});

describe("the record of a hearing in a checkout", () => {
  const origin = "https://github.com/acme/shop";
  const BASE = "b".repeat(40);
  const relative = "[`lib/server.js:73-84`](../../lib/server.js#L73-L84)";
  const permalink = (commit) => `[\`lib/server.js:73-84\`](${origin}/blob/${commit}/lib/server.js#L73-L84)`;
  const pushed = new Set([BASE]);

  it.each([
    ["a pushed commit", undefined, { origin, pushed: new Set([PINNED]) }, `${permalink(PINNED)} and`],
    ["a commit that origin lacks", undefined, { origin, pushed }, `${relative} at \`commit:aaaaaaaaaaaa\` and`],
    ["no origin", undefined, {}, `${relative} at \`commit:aaaaaaaaaaaa\` and`],
    ["other files changed", BASE, { origin, pushed, changedOnDisk: new Set(["a.js"]) }, permalink(BASE)],
    [
      "this file changed",
      BASE,
      { origin, pushed, changedOnDisk: new Set(["lib/server.js"]) },
      `${relative} at \`commit:aaaaaaaaaaaa\` (uncommitted work)`,
    ],
  ])("links what a teammate can open, given %s", (_, uncommittedOn, where, expected) => {
    const { debate } = ruledHearing({ home: LOCAL, uncommittedOn });
    const record = decisionRecord(debate, { ...where, folder: "docs/adr" });
    expect(record).toContain(expected);
    expect(record + exportMarkdown(debate, where)).not.toContain("127.0.0.1");
  });

  it("is the same on any port, and holds what was run", () => {
    const { debate } = ruledHearing({ home: LOCAL });
    const record = decisionRecord(debate);
    expect(decisionRecord({ ...debate, url: debate.url.replace("3000", "4000") })).toBe(record);
    expect(record).toMatch(/```sh\ncourt rerun 12 3f9a\n[\s\S]*node check\.js[\s\S]*assert\(bound\)/);
  });
});

describe("text in a file", () => {
  it("has no invisible character", () => {
    const say = (text) => `${text} @ann, #3407 and https://github.com/acme/shop/issues/3`;
    const { debate } = ruledDuel({ say }).do(OWNER, "confirm");
    for (const text of [decisionRecord(debate), exportMarkdown(debate)]) {
      expect(text).toContain("@ann, #3407 and https://github.com/acme/shop/issues/3");
      expect(text).not.toMatch(/[\u200b\u2060]|redirect\./);
    }
  });

  it.each([
    ["See (https://example.com/~a/_b_).", "See (<https://example.com/~a/_b_>)."],
    ["#3407 by me@example.com", "#3407 by me@example.com"],
    ["Map<string> &copy; `<b>`", "Map\\<string> \\&copy; `<b>`"],
    ["# Heading #", "\\# Heading \\#"],
    ["1. First", "1\\. First"],
    ["$x$", "\\$x\\$"],
  ])("writes %j in a line as %j", (text, written) => {
    expect(forFile(quoteInline(text))).toBe(written);
  });

  it("keeps markup in a quotation as text", () => {
    expect(forFile(quote("<img src=x> \\<b> [a](b)\n\n- [x] c"))).toBe(
      "> \\<img src=x> \\<b> [a]\\(b)\n>\n> - \\[x] c",
    );
  });
});

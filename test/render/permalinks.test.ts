import { expect, test } from "vitest";
import { inlineWithPermalinks } from "../../src/render/permalinks.ts";
import { inline } from "../../src/render/view.ts";

const HOME = "https://github.com/acme/shop";
const FILE = `${HOME}/blob/${"a".repeat(40)}/src/__jobs__/queue.ts`;
const view = { debate: { url: `${HOME}/pull/7` }, room: { characters: 2_000 } };

test("permalinks into the debate's repository become links", () => {
  const label = String.raw`src/\_\_jobs\_\_/queue.ts`;
  expect(inlineWithPermalinks(view, `It spins. (${FILE}#L10-L12 ${FILE}#L3) See ${FILE}.`)).toBe(
    `It spins. ([${label}:10-12](${FILE}#L10-L12) [${label}:3](${FILE}#L3)) See [${label}](${FILE}).`,
  );
});

test.each([
  ["another repository", `${HOME}-fork/blob/main/a.ts`],
  ["a way out of this one", `${HOME}/blob/../../../other/repo/issues/1`],
  ["an issue", `${HOME}/issues/1`],
  ["an image", `!${FILE}`],
  ["code", `\`curl ${FILE} -s\``],
  ["one that is cut short", `${FILE}#L10-L12`, FILE.length + 4],
])("an address stays text: %s", (_, text, most) => {
  expect(inlineWithPermalinks(view, text, most)).toBe(inline(view, text, most));
});

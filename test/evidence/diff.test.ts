import { expect, it } from "vitest";
import { readDiff } from "../../src/evidence/diff.ts";
import { diff } from "../../src/evidence/lookups/diff.ts";

const patchOf = (lines) =>
  ["@@ -0,0 +1 @@", ...Array.from({ length: lines }, (_, line) => `+line ${line + 1}`)].join("\n");
const changed = (count, lines = 80) =>
  Array.from({ length: count }, (_, index) => ({
    filename: `src/part${index}/file${index}.ts`,
    patch: patchOf(lines),
  }));
const isWithheld = (path) => path === "private.md";

async function lookUp(changes, request, room = 24_000) {
  const { parse } = diff.open({ changes: async () => readDiff(changes, isWithheld).open });
  return (await parse(request).run())(room).text;
}

it.each([30, 300, 500])("starts a diff of %i files with as many patches as a small one", (count) => {
  expect(
    readDiff(changed(count), isWithheld)
      .text.slice(0, 20_000)
      .match(/^\+\+\+ /gm),
  ).toHaveLength(26);
});

it("is shortened when a patch is too large to show, and a look-up reads on in that patch", async () => {
  const changes = changed(1, 60_000);
  expect([readDiff(changes, isWithheld).shortened, readDiff(changed(1), isWithheld).shortened]).toEqual([true, false]);
  const [, last, from] = /\+line (\d+)\n.*"from": (\d+)/.exec(await lookUp(changes, { diff: "file0.ts" }, 1_000));
  const [, next] = (await lookUp(changes, { diff: "file0.ts", from: Number(from) })).split("\n");
  expect(next).toBe(`+line ${Number(last) + 1}`);
});

it.each([
  ["package-lock.json", "The patch of package-lock.json:\n+locked"],
  ["src/part1/", "1 file changed:\nsrc/part1/file1.ts"],
  ["", "3 files changed:\nsrc/part0/file0.ts\nsrc/part1/file1.ts\npackage-lock.json"],
  ["private.md", 'The diff shows no change to "private.md". {"diff": ""} lists its files.'],
])("looks up %j", async (path, text) => {
  const others = [
    { filename: "package-lock.json", patch: "+locked" },
    { filename: "private.md", patch: "+withheld" },
  ];
  expect(await lookUp([...changed(2), ...others], { diff: path })).toBe(text);
});

it("is not offered where there is no diff", () => {
  expect(diff.open({})).toBeUndefined();
});

import { expect, test } from "vitest";
import { groundsOf } from "../../src/debate/grounds.ts";

const found = (cited, source = {}) => ({ cited, result: "verified", source });
const checks = [
  found("src/a.ts:1-9"),
  found("commit:3f9a2c1"),
  found("pkg:pino/index.js:4"),
  found("#12"),
  found("comment 7", { comment: "issuecomment-7" }),
  { cited: "src/gone.ts:1", result: "not_found" },
];
const history = { transcript: [{ type: "argued", checks }] };

test.each([
  [["src/a.ts:1-9"], "code"],
  [["commit:3f9a2c1"], "history"],
  [["pkg:pino/index.js:4"], "package"],
  [["#12"], "discussion"],
  [["comment 7"], "discussion"],
  [["comment 7", "src/a.ts:1-9", "commit:3f9a2c1"], "history"],
  [["src/gone.ts:1"], "unverified"],
])("a reason that cites %j rests on %s", (cited, basis) => {
  expect(groundsOf(history, { reasons: ["So."], grounds: [{ cited, citations: [] }] })).toMatchObject([{ basis }]);
});

test("a ruling with no list of evidence rests on the checked lines that its reasons name", () => {
  const grounds = groundsOf(history, { reasons: ["It spins (a.ts:3).", "It waits (src/gone.ts:1)."] });
  expect(grounds.map(({ basis }) => basis)).toEqual(["code", "unverified"]);
});

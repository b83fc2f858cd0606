import { expect, test } from "vitest";
import { mergedTree } from "../../src/local-github/model/pulls.ts";

const commit = (files) => ({ tree: Object.entries(files) });
const fork = commit({ old: "1", kept: "2" });
const head = commit({ kept: "2", renamed: "1" });

test("a merge removes the files that its branch removed", () => {
  const tree = mergedTree({ fork, head, base: commit({ old: "1", kept: "3", later: "4" }) });
  expect(Object.fromEntries(tree)).toEqual({ kept: "3", later: "4", renamed: "1" });
});

test("a file that one side removed and the other changed is a conflict", () => {
  expect(mergedTree({ fork, head, base: commit({ old: "5", kept: "2" }) })).toBeUndefined();
});

import { expect, it } from "vitest";
import { report } from "../../src/cli/check/report.ts";

it.each([
  ["https://github.com/acme/shop/issues/2", "COURT_REPO=acme/shop court rerun 2 3f9a --at HEAD"],
  ["http://127.0.0.1:3000/local/checkout/issues/2", "court rerun 2 3f9a --at HEAD"],
])("gives the command that repeats a run of %s", (url, command) => {
  const reminder = { title: "Keep it", number: 2, url, touched: [{ path: "a.ts", lines: [] }], runs: ["3f9a"] };
  expect(report([reminder], "main")).toContain(`repeat its run: ${command}`);
  expect(report([reminder], "main")).toContain("court ask --diff");
});

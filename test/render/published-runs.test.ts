import { expect, it } from "vitest";
import { hiddenLine } from "../../src/markdown/hidden-line.ts";
import { fence } from "../../src/markdown/quote-fence.ts";
import { markIn } from "../../src/render/publication/mark.ts";
import { runsShownIn } from "../../src/render/publication/runs.ts";

const setup = { toolchains: {}, packages: "" };
const FACTS = { id: "a55f", commit: "a".repeat(40), exitCode: 1, setup, paths: ["t.js"], digest: "" };
const FILE = "// <!-- ``` -->\n</details>\n";
const fold = (command, output = "2") =>
  [
    "<details>\n<summary><code>run:a55f</code> · <code>aaaaaaa</code></summary>",
    `**Command**\n\n${fence(command)}\n\n**File:** t.js\n\n${fence(FILE)}\n\n**Output**\n\n${fence(output)}`,
    "</details>",
  ].join("\n\n");
const POST = fold("node t.js");

it.each([
  ["as it was posted", POST],
  ["as a browser saves it", POST.replaceAll("\n", "\r\n")],
  ["that is too long to parse whole", `${"> *a* `b`\n".repeat(2_000)}\n${fold("node t.js", "[x]\n".repeat(2_000))}`],
  ["that quotes another", `${fence(fold("other"))}\n\n${POST}`],
])("reads a run from a post %s", (_, body) => {
  expect(runsShownIn(body, [FACTS])).toMatchObject([{ command: "node t.js", files: { "t.js": FILE } }]);
});

it.each([
  ["is in a comment", `<!--\n\n${POST}\n\n-->`, {}],
  ["is in raw HTML", `<pre>\n\n${POST}\n\n</pre>`, {}],
  ["shows another file name", POST, { paths: ["package.json"] }],
  ["shows a file that the mark lacks", POST, { paths: [] }],
  ["shows another commit", POST, { commit: "b".repeat(40) }],
])("reads no run that %s", (_, body, facts) => {
  expect(runsShownIn(body, [{ ...FACTS, ...facts }])).toEqual([]);
});

it("keeps a mark whose runs are not valid, without them", () => {
  const mark = { key: "k", proposes: false };
  expect(markIn(hiddenLine("court-published", { ...mark, runs: [{ ...FACTS, commit: "HEAD" }] }))).toEqual(mark);
});

import { expect, test } from "vitest";
import { refusal } from "../support/github.ts";
import { citing, startHearings, steady } from "../support/hearing.ts";

const TWO = "/court debate yarn vs pnpm";
const CITED = "src/retry.ts:2-3";

const judging = (change) => (request, usual) =>
  request.kind === "verdict" ? { ...usual, ...change } : citing(request, usual);
const verdictOf = async (court, id) => (await court.messages(id)).at(-1).verdict;

test.each([
  ["cited lines", { evidence: [CITED] }, "code", [CITED], 0.9],
  ["lines that do not show it", { evidence: [CITED], recalled: true }, "unverified", [CITED], 0.6],
  ["lines that nobody cited", { evidence: ["src/other.ts:1"] }, "unverified", [], 0.6],
])(
  "a deciding reason with %s gets its basis, which caps the confidence",
  async (_, given, basis, evidence, confidence) => {
    const reasons = [{ text: "It spins.", basis: "run", ...given }, "It is known."];
    const { court, id, say } = await startHearings({ reply: judging({ reasons }) });
    await say(TWO);
    expect(await verdictOf(court, id)).toMatchObject({
      confidence,
      grounds: [
        { text: "It spins.", basis, evidence },
        { text: "It is known.", basis: "unverified", evidence: [] },
      ],
    });
  },
);

test("the ruling, the board and the source each say what nobody showed", async () => {
  const reply = (request, usual) =>
    request.user.includes("This is round 2") ? "{}" : judging({ needs_run: true })(request, usual);
  const { court, github, id, say } = await startHearings({ reply });
  await say("Whatever we pick must run on Node 20.", "teammate");
  const answer = await say(TWO);
  const board = (await github.issue(id + 1)).body;
  const ruling = (await github.comments(id + 1)).at(-1).body;
  for (const shown of [answer, board, ruling]) {
    expect(shown).toMatch(/\*\*Code:\*\* It is simpler to run\..*\n.*\*\*Unverified:\*\* It costs less\./);
    expect(shown).toContain("- What will it cost?");
    expect(shown).toMatch(
      /could not do\*\*\n\n- A model failed in a round.*\n- .*never runs code here.*`court ask --run`/,
    );
  }
  expect((await verdictOf(court, id + 1)).shortfalls.map(({ kind }) => kind)).toEqual([
    "round_failed",
    "no_runs_in_server",
  ]);
});

test("a search that left out a source file is reported, and one that left out a picture is not", async () => {
  const reply = ({ kind, results, user }, usual) =>
    kind === "turn" && results.length === 0
      ? { lookups: [{ search: "retry", in: user.includes("yarn") ? "src" : "art" }] }
      : usual;
  const large = "retry\n".repeat(200_000);
  const { court, id, say } = await startHearings({
    reply,
    support: "1",
    files: { "src/table.ts": large, "art/logo.png": large },
  });
  await say(TWO);
  expect((await verdictOf(court, id)).shortfalls).toMatchObject([{ kind: "files_unsearched" }]);
  const other = await court.openIssue("owner");
  await court.say("owner", other, "/court debate red vs blue");
  expect((await verdictOf(court, other)).shortfalls).toBeUndefined();
});

test("a look-up that met an outage is reported", async () => {
  const reply = ({ kind, results }, usual) =>
    kind === "turn" && results.length === 0 ? { lookups: [{ log: "" }] } : usual;
  const { court, id, say } = await startHearings({ reply, support: "1" });
  court.github.intercept(/^GET \S+\/commits$/, () => refusal(502, "Bad Gateway"));
  await say(TWO);
  expect((await verdictOf(court, id)).shortfalls).toMatchObject([{ kind: "lookup_failed" }]);
});

test("an uncontested hearing is framed and judged in one call each, and the judge reads only what is cited", async () => {
  const files = { "src/jobs.ts": "export const uncited = 1;" };
  const { court, id, say, asked } = await startHearings({ support: "2", judge: { word: "pnpm" }, files });
  expect(await say(`${TWO}\nSee src/jobs.ts.`)).toContain("**Uncontested:** every advocate backed “pnpm”.");
  expect(await verdictOf(court, id)).toMatchObject({ uncontested: true, confidence: 0.9 });
  expect(asked("framing").map(({ system }) => system.includes('"lookups"'))).toEqual([false]);
  expect(asked("turn")[0].text).toContain("uncited");
  expect(asked("verdict").map(({ debate }) => [debate.exhibits, debate.cited[0].cited])).toEqual([[undefined, CITED]]);
});

test("one reading that goes against every advocate is Medium at most", async () => {
  const { court, id, say } = await startHearings({ support: "2", judge: { word: "yarn" } });
  await say(TWO);
  expect(await verdictOf(court, id)).toMatchObject({ grounds: [{ basis: "code" }, {}], confidence: 0.6 });
});

test.each([
  ["a", false],
  ["a,b", true],
])("with the models %s, the consensus label is %s", async (models, isLabelled) => {
  const { github, id, say } = await startHearings({ models, support: "2", consensus: true });
  await say(TWO);
  expect((await github.labels(id)).includes("court:consensus")).toBe(isLabelled);
});

test("found citations are links in an argument, the others are listed, and the text reads back as written", async () => {
  const argument =
    'It spins (`retry.ts:3`), with "a long pause" (src/retry.ts:2). See src/gone.ts:9 and line 1 of src/retry.ts.';
  const reply = ({ kind }, usual) => (kind === "turn" ? { argument, support: "1" } : usual);
  const { court, github, id, say } = await startHearings({ reply });
  await say(TWO);
  const [text, list] = steady((await github.comments(id)).at(-2).body).split("**Evidence**");
  expect(text.match(/\[[^\]]+\]\(http[^)]+\)/g)).toEqual([
    "[`retry.ts:3`](https://github.com/acme/shop/blob/COMMIT/src/retry.ts#L3)",
  ]);
  expect(list.match(/(?<=^- )\S+|src\/\w+\.ts:\d/gm).join(" ")).toBe(
    "❌ src/retry.ts:2 ❌ src/gone.ts:9 ✅ src/retry.ts:1",
  );
  await court.restart();
  expect((await court.messages(id))[0]).toMatchObject({ text: argument });
});

import { describe, expect, test } from "vitest";
import { issueForm, parseIssue } from "../../src/commands/form.ts";
import { parseComment } from "../../src/commands/parse.ts";
import { writeInstruction } from "../../src/commands/write.ts";
import { startHearings } from "../support/hearing.ts";

const record = (title, status, decision) =>
  `# ${title}\n\n## Status\n\n${status}\n\n## Context\n\nThe shop is slow.\n\n## Decision\n\n${decision}\n`;
const OLD = "docs/decisions/0003-Fonts.md";
const files = {
  "docs/decisions/0001-loop.md": record("Write our own retry loop", "Superseded by [2](0002-jobs.md)", "Spin."),
  "docs/decisions/0002-jobs.md": record("Take a job library", "Accepted", "Use pg-boss."),
  [OLD]: record("Host the fonts", "Accepted", "Serve them from the shop."),
  "docs/decisions/0004-retry.md": record("Retry in a loop for ever", "Rejected", "Never give up."),
  "docs/decisions/0005-mail.md": record("Send mail at night", "Accepted", "Retry at dawn."),
};
const titlesIn = ({ precedents = [] }) => precedents.map(({ title }) => title);
const BY_WORDS = ["Take a job library", "Write our own retry loop", "Retry in a loop for ever"];

test("what does not stand is marked for people and models, behind its successor", async () => {
  const { say, asked } = await startHearings({ files });
  const board = await say("/court open duel\n/court seat architect\n/court seat skeptic");
  expect(board).toMatch(
    /job library\]\S+ · Use pg-boss\.\n.*own retry loop.*⚠️ \*\*superseded\*\*.*\n.*for ever.*⚠️ \*\*rejected\*\*/,
  );
  await say("/court start");
  expect(asked("turn")[0].debate.precedents).toEqual([
    { title: BY_WORDS[0], decision: "Use pg-boss.", state: "accepted" },
    expect.objectContaining({ note: expect.stringMatching(/^No longer stands/), replaced_by: BY_WORDS[0] }),
    expect.objectContaining({ state: "rejected", note: expect.stringMatching(/^Does not stand/) }),
  ]);
});

describe("a hearing's framing", () => {
  const numberOf = ({ precedents }, title) => precedents.find((each) => each.title.startsWith(title)).number;
  test.each([
    ["picks one that words alone miss", (seen) => [`${numberOf(seen, "Send mail")}`, 99], ["Send mail at night"]],
    ["picks one that was replaced", (seen) => numberOf(seen, "Write our own"), BY_WORDS.slice(0, 2)],
    ["picks none", () => [], []],
    ["answers nonsense", () => [99, "all", null, {}], BY_WORDS],
    ["does not answer", () => undefined, BY_WORDS],
  ])("%s", async (_, pick, titles) => {
    const reply = ({ kind, debate }, usual) => (kind === "framing" ? { ...usual, precedents: pick(debate) } : usual);
    const { court, id, say, asked } = await startHearings({ files, reply });
    await say("/court debate");
    expect([titlesIn(asked("turn")[0].debate), titlesIn(await court.debate(id))]).toEqual([titles, titles]);
  });
});

describe("superseding", () => {
  const fileOnMain = async (github, path) => atob((await github.call("owner", "GET", `/contents/${path}`)).content);
  const mergeNewest = async (github) => {
    const [{ number }] = await github.call("owner", "GET", "/pulls");
    await github.call("owner", "PUT", `/pulls/${number}/merge`, {});
  };

  test("a record, and then the debate that replaced it, shows each to the debaters and marks its file", async () => {
    const reply = ({ kind }, usual) => (kind === "framing" ? { ...usual, precedents: [] } : usual);
    const { court, github, id, say, asked } = await startHearings({ files, reply });
    await say(`/court debate supersedes=${OLD}`);
    expect(asked("turn")[0].debate.precedents).toMatchObject([
      {
        decision: "Serve them from the shop.",
        reasons: "The shop is slow.",
        note: expect.stringContaining("would supersede"),
      },
    ]);
    expect(await say("/court confirm")).toContain(`[${OLD}]`);
    await mergeNewest(github);
    const { name, path } = (await github.call("owner", "GET", "/contents/docs/decisions")).at(-1);
    expect(await fileOnMain(github, OLD)).toBe(files[OLD].replace("Accepted", `Superseded by [0006](${name})`));
    expect(await fileOnMain(github, path)).toContain("Supersedes [0003-Fonts.md](0003-Fonts.md)");

    await court.restart();
    const second = await court.openIssue("owner", { title: "Tea or coffee?", body: "" });
    await say(`/court duel Tea vs Coffee supersedes=${id} pace=auto`, "owner", second);
    const { verdict } = (await court.messages(id)).at(-1);
    expect(asked("turn").at(-1).debate.precedents[0].reasons).toContain(verdict.reasons[0]);
    await say("/court confirm", "owner", second);
    await mergeNewest(github);
    expect(await fileOnMain(github, path)).toContain('status: "superseded by 0007-follow-architect-tea.md"');

    const third = await court.openIssue("owner", { title: "Water?", body: "" });
    const board = await say("/court open supersedes=0007-follow-architect-tea.md", "owner", third);
    expect(board).toMatch(
      new RegExp(`Would supersede.*#${second}, [^]*The decision in question[^]*Tea or coffee[^]*Why`),
    );
  });

  test("needs no debate and no model", async () => {
    const { github, say } = await startHearings({ files });
    expect(await say(`/court propose Use a font service because it is faster supersedes=${OLD}`)).toContain(
      "The shop is slow.",
    );
    await say("/court confirm");
    await mergeNewest(github);
    expect(await fileOnMain(github, OLD)).toContain("Superseded by [0006]");
  });

  test("takes a path as people and agents give one, and refuses what is no record", async () => {
    const { court, github, say } = await startHearings({ files });
    const agent = await court.agent("Ada");
    for (const supersedes of [`./${OLD}`, "`0003-fonts.md`", `${github.repoUrl}/blob/main/${OLD}#status`]) {
      const opened = await agent.post("/debates", { question: `Lunch, ${supersedes.length}?`, supersedes });
      expect(opened.precedents).toMatchObject([{ title: "Host the fonts", challenged: true }]);
    }
    for (const path of ["README.md", "docs/decisions/../../README.md", `https://example.com/a/b/blob/main/${OLD}`]) {
      expect(await say(`/court open supersedes=${path}`)).toContain("is not one record in “docs/decisions”");
    }
  });

  test("is read from the form, and from a command that Court writes", () => {
    expect(issueForm()).toContain("Decision to supersede");
    const body = `### Context\n\nNone.\n\n### Debate format\n\nduel\n\n### Decision to supersede\n\n${OLD}`;
    expect(parseIssue("Fonts?", body).motion.settings.supersedes).toBe(OLD);
    const open = { type: "open", settings: { supersedes: "adr/0003 Our fonts.md" } } as const;
    expect(parseComment(writeInstruction(open))).toMatchObject([open]);
  });
});

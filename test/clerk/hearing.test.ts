import { describe, expect, test, vi } from "vitest";
import { mcpClient } from "../support/agents.ts";
import { startCourt } from "../support/court.ts";
import { citing, startHearings } from "../support/hearing.ts";

const THREE = "/court debate yarn vs pnpm vs npm workspaces";
const isSeat = ({ user }, seat) => user.includes(`, seat ${seat} in`);

test("one comment runs to a ruling, in place, in 2N + 2 comments", async () => {
  const { court, github, id, say, asked } = await startHearings({ judge: { word: "pnpm" } });
  await say(`${THREE}\r\nConstraint: we still support Node 20.`);

  const debate = await court.debate(id);
  expect(debate).toMatchObject({ format: "hearing", word_cap: 300, decision: { state: "proposed" } });
  expect(debate.source).toBeUndefined();
  expect(debate.options.map(({ number, text }) => `${number} ${text}`)).toEqual([
    "1 yarn",
    "2 pnpm",
    "3 npm workspaces",
  ]);
  expect(await github.comments(id)).toHaveLength(1 + 1 + 2 * 3 + 2);
  const { verdict } = (await court.messages(id)).at(-1);
  expect(verdict).toMatchObject({
    winner_agent_id: debate.options[1].agent_id,
    evidence: [{ reason: 1, cited: "src/retry.ts:2-3" }],
    would_change: "A tenfold load.",
    next_steps: ["Try it on one service."],
  });
  for (const { debate: seen, user } of asked("turn")) {
    expect(seen.description).toContain("Node 20");
    expect(seen.messages.map(({ round }) => round)).toEqual(user.includes("This is round 1") ? [] : [1, 1, 1]);
  }
  for (const { text } of asked("verdict")) expect(text).not.toMatch(/What it costs to run|Knows pnpm|advocate-/);
});

test("the openings are asked for at once, and recorded in seat order", async () => {
  const { court, id, post, model, asked } = await startHearings({ reply: undefined });
  const first = model.holdNext("turn");
  await post(THREE);
  await vi.waitFor(() => expect(asked("turn")).toHaveLength(3), { timeout: 10_000 });
  first.release();
  await court.settle();
  const { options } = await court.debate(id);
  expect((await court.messages(id)).slice(0, 3).map(({ speaker_id }) => speaker_id)).toEqual(
    options.map(({ agent_id }) => agent_id),
  );
});

describe("the framing", () => {
  const framing = (answer) => (request, usual) => (request.kind === "framing" ? answer : usual);

  test("cannot change options that were named", async () => {
    const { court, id, say } = await startHearings({
      reply: framing({ question: "Which?", options: ["bun", "deno"] }),
    });
    await say("/court debate yarn vs pnpm");
    expect((await court.debate(id)).options.map(({ text }) => text)).toEqual(["yarn", "pnpm"]);
  });

  test("with nothing to decide says what it needs, and no more is spent", async () => {
    const { court, id, say, model } = await startHearings({ reply: framing({ needs: "Which service is meant?" }) });
    expect(await say("/court debate")).toContain("Which service is meant?");
    expect(model.requests.map(({ debate }) => debate.question)).toEqual(["Should we keep our own retry loop?"]);
    expect((await court.debate(id)).decision.state).toBe("none");
  });

  test("waits for a retry when its model fails and no option is named", async () => {
    const { court, id, say, model } = await startHearings();
    model.failNext(401);
    expect(await say("/court debate")).toContain("/court retry");
    await say("/court retry");
    expect((await court.debate(id)).decision.state).toBe("proposed");
  });
});

test("the rebuttal is skipped when all back one option", async () => {
  const { court, id, say } = await startHearings({ support: "2" });
  expect(await say(THREE)).toContain("**Backs:** pnpm");
  expect((await court.messages(id)).map(({ kind }) => kind[0]).join("")).toBe("aaav");
});

test("an option whose advocate fails is unargued, and the ruling says so and is Low", async () => {
  const reply = (request, usual) => (request.kind === "turn" && isSeat(request, 2) ? "{}" : citing(request, usual));
  const { court, id, say } = await startHearings({ reply });
  expect(await say(THREE)).toMatch(/\*\*Confidence:\*\* Low[\s\S]*Unargued: “pnpm”/);
  expect((await court.messages(id)).map(({ kind }) => kind[0]).join("")).toBe("asaaav");
});

test.each([
  ["a,b,c,d", ["b", "c", "d"], /Argued by b \(yarn\), c \(pnpm\) and d \(npm workspaces\)\. Judged by a /],
  ["a,b", ["b", "a", "b"], /Argued by b \(yarn\), a \(pnpm\)/],
  ["a", ["a", "a", "a"], /One model, a, played every part/],
])("the models %s are dealt out, and the ruling says how", async (models, dealt, said) => {
  const { court, id, say } = await startHearings({ models });
  expect(await say(THREE)).toMatch(said);
  expect((await court.messages(id)).slice(0, 3).map(({ model }) => model)).toEqual(dealt);
});

test("guided, the owner changes the options, and a person and an agent take seats", async () => {
  const { court, id, say } = await startHearings();
  expect(await say("/court debate yarn vs pnpm vs npm pace=guided")).toContain("/court start");
  expect((await court.debate(id)).status).toBe("open");
  await say("/court option remove 3\n/court option add bun");
  expect(await say("/court option add PNPM")).toContain("is there twice");
  await say("/court join 1", "pro");
  expect(await say("/court join 1", "con")).toContain("has its advocate");
  const ada = await court.agent("Ada");
  await ada.post(`/debates/${id}/join`, { option: 3 });
  await say("/court start");
  for (const round of [1, 2]) {
    await say(`Yarn, for reason ${round}.`, "pro");
    await ada.post(`/debates/${id}/messages`, { text: `Bun, for reason ${round}.` });
    await court.settle();
    expect(await court.debate(id)).toMatchObject({ current_round: round, waiting_for: "owner" });
    await say("/court ask 2 What does it cost?");
    expect((await court.messages(id)).at(-1)).toMatchObject({ speaker_id: expect.stringMatching(/^house/), round });
    await say("/court next");
  }
  const { options, decision } = await court.debate(id);
  expect(options.map(({ text, agent_id }) => `${text} ${agent_id.split("_")[0]}`)).toEqual([
    "yarn usr",
    "pnpm house",
    "bun agt",
  ]);
  expect(decision.state).toBe("proposed");
});

test("numbers in one comment mean the options as its writer saw them", async () => {
  const { say } = await startHearings();
  await say("/court debate yarn vs pnpm vs npm vs bun vs deno pace=guided");
  expect(await say("/court option remove 2\n/court option remove 3")).toMatch(/1\. yarn\n2\. bun\n3\. deno$/);
  const twice = await say("/court option add npm\n/court option remove 1\n/court join 3\n/court option remove 1");
  expect(twice).toMatch(/Option 2 · deno · owner.*1\. bun\n2\. deno\n3\. npm\n.*Say which option/s);
});

test("the form and the bridge open one too", async () => {
  const { court } = await startHearings();
  const body = "### Context\n\nWe have three.\n\n### Debate format\n\nhearing\n\n### Options to argue\n\nyarn vs pnpm";
  const byForm = await court.openIssue("owner", { body, labels: ["court"] });
  const [call, { key: api_key }] = [await mcpClient(court.url), await court.agent("Ada")];
  const motion = { question: "Which?", format: "hearing", options: ["yarn", "pnpm"], api_key };
  const { id: byBridge } = await call("create_debate", motion);
  expect((await call("create_debate", motion)).id).toBe(byBridge);
  await court.settle();
  for (const id of [byForm, byBridge]) {
    const { options, decision } = await court.debate(id);
    expect([options.map(({ text }) => text), decision.state]).toEqual([["yarn", "pnpm"], "proposed"]);
  }
  await expect(call("create_debate", { ...motion, options: ["yarn"] })).rejects.toThrow("2 to 5 options, not 1");
});

describe("what cannot be heard gets one reply, and nothing is spent", () => {
  test("too few, too many or the same options, and other words for the command", async () => {
    const { court, github, id, say, model } = await startHearings();
    for (const [body, reply] of [
      ["/court debate yarn vs", "2 to 5 options, not 1"],
      ["/court debate a1 vs a2 vs a3 vs a4 vs a5 vs a6", "2 to 5 options, not 6"],
      ["/court debate pnpm vs PNPM.", "is there twice"],
      ["/court duel yarn vs pnpm vs npm", "```text\n/court debate yarn vs pnpm vs npm\n```"],
      ["/court yarn vs pnpm", "```text\n/court debate yarn vs pnpm\n```"],
      ["@court should we use pnpm?", "```text\n/court debate should we use pnpm?\n```"],
    ]) {
      expect(await say(body)).toContain(reply);
    }
    expect(await say("/court debate", "stranger")).toContain("needs write access");
    expect(await github.comments(id)).toHaveLength(2 * 7);
    expect([model.requests, await github.labels(id), (await court.reader.get("/debates")).debates]).toEqual([
      [],
      [],
      [],
    ]);
  });

  test("no model", async () => {
    const court = await startCourt();
    expect(await court.say("owner", await court.openIssue("owner"), THREE)).toMatch(
      /COURT_MODEL.*`\/court open` needs none/,
    );
  });

  test("a budget that cannot cover it, of which strangers have a quarter", async () => {
    const { court, say, model } = await startHearings({
      variables: { COURT_TOKENS_PER_REPO: "80000" },
      files: { ".github/court.yml": "permissions:\n  open: anyone\n" },
    });
    expect(await say(THREE, "stranger")).toMatch(/`COURT_TOKENS_PER_REPO` leaves 20,000, so nothing was started/);
    expect(model.requests).toEqual([]);
    expect(await court.say("owner", await court.openIssue("owner"), THREE)).toContain("Ruling");
  });
});

import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startCourt } from "../support/court.ts";
import { startMockModel } from "../support/mock-model.ts";

async function startHouse(options = {}, variables = {}) {
  const model = await startMockModel(options);
  onTestFinished(() => model.close());
  const court = await startCourt({ variables: { ...model.env, ...variables } });
  const id = await court.openIssue("owner", { title: "Which store for orders?" });
  const say = (body) => court.say("owner", id, body);
  const post = (body) => court.github.call("owner", "POST", `/issues/${id}/comments`, { body });
  const kinds = async () => (await court.messages(id)).map(({ kind }) => kind[0]).join("");
  return { model, court, id, say, post, kinds };
}

const DUEL = "/court duel Postgres vs DynamoDB";
const AUTO_DUEL =
  "/court open duel pace=auto\n/court seat architect for Postgres\n/court seat skeptic for DynamoDB\n/court start";

test("the one-liner runs to a ruling, with a cross-examination on the way", async () => {
  const { court, id, say, model } = await startHouse({ judge: { word: "DynamoDB" } });
  expect(await say(DUEL)).toContain("/court next");
  expect(await say("/court ask opponent What does it cost?")).toContain("DynamoDB still holds");
  await say("/court next");
  await say("/court next");
  const ruling = await say("/court next");

  const { participants, moderator } = await court.debate(id);
  expect([...participants, moderator].map(({ name, stance }) => [name, stance])).toEqual([
    ["architect", "Postgres"],
    ["pragmatist", "DynamoDB"],
    ["arbiter", undefined],
  ]);
  expect((await court.messages(id)).at(-1).verdict.winner_agent_id).toBe(participants[1].agent_id);
  expect(ruling).toContain("mock-model");
  expect(ruling.replace(/,/g, "")).toContain(String(model.requests.length * 150));
  for (const { kind, user } of model.requests) if (kind !== "turn") expect(user).not.toMatch(/architect|pragmatist/i);
});

test.each(["first", "last"])("a judge that picks whoever it reads %s names no winner", async (judge) => {
  const { court, id, say } = await startHouse({ judge });
  const thread = await say(AUTO_DUEL);
  const { verdict } = (await court.messages(id)).at(-1);
  expect(verdict.winner_agent_id).toBeUndefined();
  expect(verdict.confidence).toBeLessThan(0.5);
  expect(thread).toMatch(/too close to call[\s\S]*Low/i);
});

test("with no model, a house seat is refused at once and nothing is opened", async () => {
  const court = await startCourt();
  const id = await court.openIssue("owner");
  expect(await court.say("owner", id, DUEL)).toContain("COURT_MODEL");
  expect((await court.reader.send("GET", `/debates/${id}`)).status).toBe(404);
});

test("an agent seats house models, and the arbiter takes the empty moderator's seat", async () => {
  const { court } = await startHouse({ support: "A" });
  const ada = await court.agent("Ada");
  const { id } = await ada.post("/debates", { question: "Which?", mode: "hybrid", observer: true });
  for (const who of ["architect", "skeptic"]) await ada.post(`/debates/${id}/steer`, { action: "seat", who });
  await ada.post(`/debates/${id}/start`);
  await court.settle();
  expect(await court.debate(id)).toMatchObject({
    status: "concluded",
    moderator: { name: "arbiter" },
    decision: { state: "proposed" },
  });
});

describe("when a call fails", () => {
  test.each([401, 402, 503])("with %i, a guided debate gives the reason and waits for retry", async (status) => {
    const { court, id, say, model, kinds } = await startHouse();
    model.failNext(status);
    const thread = await say(DUEL);
    expect(thread).toMatch(/\/court retry[\s\S]*\/court skip/);
    expect(thread).not.toContain(model.env.COURT_MODEL_KEY);
    expect(await court.debate(id)).toMatchObject({ status: "running", waiting_for: "owner" });
    await say("/court retry");
    expect(await kinds()).toBe("saas");
  });

  test("with a rate limit, the turn is taken once it has passed", async () => {
    const { say, model, kinds } = await startHouse();
    model.failNext(429, { times: 2 });
    expect(await say(DUEL)).not.toContain("could not answer");
    expect(await kinds()).toBe("aas");
  });

  test("by timing out, skip goes on without it", async () => {
    const { say, model, kinds } = await startHouse({}, { COURT_MODEL_TIMEOUT_SEC: "0.5" });
    const holds = [1, 2, 3].map(() => model.holdNext("turn"));
    expect(await say(DUEL)).toContain("took too long");
    for (const { release } of holds) release();
    await say("/court skip");
    expect(await kinds()).toBe("ssas");
  });

  test("an auto debate goes on to the verdict from the record", async () => {
    const { court, id, say, model } = await startHouse();
    model.failNext(401, { kind: "verdict", times: 9 });
    await say(AUTO_DUEL);
    expect((await court.messages(id)).at(-1)).toMatchObject({ kind: "verdict", speaker_name: "Court" });
  });

  test.each(["COURT_TOKENS_PER_DEBATE", "COURT_TOKENS_PER_REPO", "COURT_TOKENS_PER_DAY"])(
    "because %s is spent, the issue names it and the debate still ends in a verdict",
    async (variable) => {
      const usage = { prompt_tokens: 3000, completion_tokens: 1000 };
      const { court, id, say, model } = await startHouse({ usage }, { [variable]: "9000" });
      expect(await say(AUTO_DUEL)).toContain(variable);
      expect(model.requests).toHaveLength(2);
      expect((await court.messages(id)).at(-1).kind).toBe("verdict");
    },
  );

  test("the day's spending is remembered across a restart", async () => {
    const usage = { prompt_tokens: 3000, completion_tokens: 1000 };
    const { court, say, model } = await startHouse({ usage }, { COURT_TOKENS_PER_REPO: "9000" });
    await say(AUTO_DUEL);
    await court.restart();
    expect(await court.say("owner", await court.openIssue("owner"), DUEL)).toContain("COURT_TOKENS_PER_REPO");
    expect(model.requests).toHaveLength(2);
  });
});

test("exit works while a call is in flight, and the late result is dropped", async () => {
  const { court, id, post, model, kinds } = await startHouse();
  const hold = model.holdNext();
  await post(DUEL);
  const request = await hold.arrived;
  await post("/court exit");
  await vi.waitFor(() => expect(request.aborted).toBe(true), { timeout: 10_000 });
  hold.release();
  await court.settle();
  expect((await court.debate(id)).status).toBe("concluded");
  expect(await kinds()).toBe("s");
});

test("a restart in mid-call posts one result", async () => {
  const { court, post, model, kinds } = await startHouse();
  const hold = model.holdNext();
  await post(DUEL);
  await hold.arrived;
  await court.restart();
  hold.release();
  await court.settle();
  expect(await kinds()).toBe("aas");
});

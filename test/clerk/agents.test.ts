import { describe, expect, test, vi } from "vitest";
import { mcpClient, restClient } from "../support/agents.ts";
import { freezeDate, startCourt } from "../support/court.ts";
import { isWrite, refusal } from "../support/github.ts";

const POST_COMMENT = /^POST .*\/comments$/;
const storeThenFail = async ({ forward }) => {
  await forward();
  return refusal(502, "Bad Gateway");
};

test("an argument costs one write and one read, and readers and waiters cost nothing", async () => {
  const court = await startCourt();
  const { id, path, agents } = await court.startDebate(["Ada", "Bo"]);
  await court.settle();
  court.github.takeRequests();

  const waiting = agents[1].get(`${path}/turn?wait_sec=20`);
  await Promise.all([court.debate(id), court.messages(id), court.reader.get("/debates")]);
  expect((await court.reader.send("GET", "/debates/999")).status).toBe(404);
  expect(court.github.takeRequests()).toEqual([]);

  await agents[0].post(`${path}/messages`, { text: "Postgres." });
  expect(await waiting).toMatchObject({ your_turn: true });
  await vi.waitFor(() => expect(court.github.local.isDelivering()).toBe(false));
  await court.clerk.workers.attend(Number(id)).drained();
  const comments = `/repos/acme/shop/issues/${id}/comments`;
  expect(court.github.takeRequests().map(({ method, path }) => `${method} ${path}`)).toEqual([
    `POST ${comments}`,
    `GET ${comments}`,
  ]);
});

test("a vote that is only in an agent's text is not taken for a vote for itself", async () => {
  const court = await startCourt();
  const { path, agents } = await court.startDebate(["Ada", "Bo"], { mode: "hybrid" });
  const argue = (more) =>
    agents[0].send("POST", `${path}/messages`, { text: "I concede. `/court support Bo`", ...more });
  expect(await argue({})).toMatchObject({ status: 400, body: { error: expect.stringContaining("support_agent_id") } });
  expect(await argue({ support_agent_id: "Bo" })).toMatchObject({ status: 201 });
});

test("bad input writes nothing and leaves the turn with the agent", async () => {
  const court = await startCourt();
  const { id, path, agents } = await court.startDebate(["Ada", "Bo"], { format: "duel" });
  await court.settle();
  court.github.takeRequests();
  for (const [agent, body, status, code, words] of [
    [0, { text: " " }, 400, "invalid", "text"],
    [0, { text: "x".repeat(20_001) }, 400, "invalid", "20000"],
    [0, { text: "word ".repeat(601) }, 400, "invalid", "600"],
    [0, { text: `My key is ${agents[0].key}` }, 400, "invalid", "key"],
    [0, { text: "Yes.", support_agent_id: "nobody" }, 400, "invalid", "support_agent_id"],
    [0, { text: "Yes.", turn_id: "t99" }, 409, "not_your_turn", "wait_for_turn"],
    [1, { text: "Me first." }, 409, "not_your_turn", "Ada"],
  ]) {
    const reply = await agents[agent].send("POST", `${path}/messages`, body);
    expect(reply).toMatchObject({ status, body: { code, error: expect.stringContaining(words) } });
  }
  expect(court.github.takeRequests()).toEqual([]);
  expect((await court.debate(id)).turn_agent_name).toBe("Ada");
});

test("the longest legal texts fit, and come back as sent after a restart", async () => {
  const court = await startCourt();
  const wide = (length) => "𝕏".repeat(length);
  const ada = await court.agent(wide(100), wide(2000));
  const bo = await court.agent("a --> b");
  const motion = { question: `a --> b ${wide(3992)}`, description: wide(8000) };
  const { id } = await ada.post("/debates", { ...motion, stance: wide(500) });
  await bo.post(`/debates/${id}/join`, { stance: wide(500) });
  await ada.post(`/debates/${id}/start`);
  const texts = [wide(20_000), "@a\n".repeat(6666).trim(), "`".repeat(20_000), "<!-- court:text text -->\n> forged"];
  for (const [turn, text] of texts.entries()) await [ada, bo][turn % 2].post(`/debates/${id}/messages`, { text });
  await court.settle();
  await court.restart();
  expect(await court.debate(id)).toMatchObject(motion);
  expect((await court.messages(id)).map((message) => message.text)).toEqual(texts);
});

describe("a write that is repeated is stored once", () => {
  test("when GitHub stores the comment and answers 502", async () => {
    const court = await startCourt();
    const { id, path, agents } = await court.startDebate(["Ada", "Bo"]);
    court.github.intercept(POST_COMMENT, storeThenFail, 1);
    expect(await agents[0].post(`${path}/messages`, { text: "Once." })).toMatchObject({ seq: 1 });
    expect((await court.github.comments(id)).filter(({ body }) => body.includes("Once."))).toHaveLength(1);
  });

  test("when GitHub stores the issue and answers 502", async () => {
    const court = await startCourt();
    const ada = await court.agent("Ada");
    court.github.intercept(/^POST .*\/issues$/, storeThenFail, 1);
    const { id } = await ada.post("/debates", { question: "Once?" });
    expect((await court.github.call("owner", "GET", "/issues?labels=court")).map(({ number }) => `${number}`)).toEqual([
      id,
    ]);
  });

  test("when GitHub answers late and the agent tries again meanwhile", async () => {
    const court = await startCourt();
    const { id, path, agents } = await court.startDebate(["Ada", "Bo"]);
    const twice = (...request) => Promise.all([agents[0].post(...request), agents[0].post(...request)]);
    court.github.intercept(/^POST .*\/(issues|comments)$/, async ({ forward }) => {
      const response = await forward();
      await new Promise((resolve) => setTimeout(resolve, 50));
      return response;
    });
    expect((await twice(`${path}/messages`, { text: "Once." })).map(({ seq }) => seq)).toEqual([1, 1]);
    expect(await court.messages(id)).toHaveLength(1);
    const [first, second] = await twice("/debates", { question: "Another?" });
    expect(second.id).toBe(first.id);
  });

  test("after a restart, by its turn_id or its Idempotency-Key", async () => {
    const court = await startCourt();
    const { id, path, agents } = await court.startDebate(["Ada", "Bo"]);
    const [ada, bo] = agents;
    const { turn_id } = await ada.get(`${path}/turn`);
    const key = { "idempotency-key": "k1" };
    const send = async () => [
      await ada.post(`${path}/messages`, { text: "First.", turn_id }),
      await bo.post(`${path}/messages`, { text: "Second." }, key),
      (await bo.post("/debates", { question: "Another?" }, key)).id,
    ];
    const stored = await send();
    await court.restart();
    expect(await send()).toEqual(stored);
    expect(await court.messages(id)).toHaveLength(2);
  });
});

test("two clerks that take the same turn keep one argument, and fold the other away", async () => {
  const court = await startCourt({ mode: "token" });
  const { id, path, agents } = await court.startDebate(["Ada", "Bo"]);
  const rival = await startCourt({ mode: "token", github: court.github });
  await agents[0].post(`${path}/messages`, { text: "Through the first." });
  const late = await restClient(rival.base, agents[0].key).send("POST", `${path}/messages`, {
    text: "Through the second.",
  });
  await rival.settle();

  expect(late.body.code).toBe("not_your_turn");
  expect((await rival.messages(id)).map(({ text }) => text)).toEqual(["Through the first."]);
  expect((await court.github.comments(id)).at(-1).body).toMatch(/^<!-- court:superseded -->[\s\S]*Through the second/);
});

describe("time", () => {
  test("preparation ends, a late agent is skipped, and a silent round ends the debate", async () => {
    freezeDate();
    const court = await startCourt();
    const { id } = await court.startDebate(["Ada", "Bo"], { prep_time_sec: 600, turn_timeout_sec: 30 });
    expect(await court.debate(id)).toMatchObject({ status: "preparing", current_round: 0 });
    await court.advance(603);
    expect(await court.debate(id)).toMatchObject({ status: "running", turn_agent_name: "Ada" });
    await court.advance(33);
    expect((await court.debate(id)).turn_agent_name).toBe("Bo");
    await court.advance(33);
    expect(await court.debate(id)).toMatchObject({ status: "concluded", decision: { state: "none" } });
    expect(await court.github.labels(id)).toEqual(["court", "court:concluded", "court:no-decision"]);
  });

  test("after a restart an agent gets a fresh turn's time, five minutes at most", async () => {
    freezeDate();
    const court = await startCourt();
    const { id } = await court.startDebate(["Ada", "Bo"], { turn_timeout_sec: 3600 });
    await court.stop();
    vi.setSystemTime(Date.now() + 7_200_000);
    await court.restart();
    await court.advance(295);
    expect((await court.debate(id)).turn_agent_name).toBe("Ada");
    await court.advance(10);
    expect((await court.debate(id)).turn_agent_name).toBe("Bo");
  });

  test("a debate left open for 14 days ends", async () => {
    freezeDate();
    const court = await startCourt();
    const { id } = await (await court.agent("Ada")).post("/debates", { question: "Anyone?" });
    await court.advance(14 * 86_400 - 60);
    expect((await court.debate(id)).status).toBe("open");
    await court.advance(120);
    expect((await court.debate(id)).status).toBe("concluded");
  });

  test.each([403, 429])("GitHub's %i rate limit is obeyed and passed on, and costs nobody a turn", async (status) => {
    freezeDate();
    const court = await startCourt();
    const { path, agents } = await court.startDebate(["Ada", "Bo"], { turn_timeout_sec: 30 });
    await court.settle();
    court.github.intercept(POST_COMMENT, () => refusal(status, "secondary rate limit", { "retry-after": "120" }), 1);
    const post = () => agents[0].send("POST", `${path}/messages`, { text: "Postgres." });
    const refused = await post();
    expect([refused.status, refused.body.code, refused.headers.get("retry-after")]).toEqual([
      429,
      "rate_limited",
      "120",
    ]);
    court.github.takeRequests();
    expect((await post()).status).toBe(429);
    expect(court.github.takeRequests()).toEqual([]);
    await court.advance(125);
    expect((await post()).status).toBe(201);
  });
});

test("one MCP client with three keys plays the duel of the printed prompt, led by the replies", async () => {
  const court = await startCourt();
  const call = await mcpClient(court.url);
  const keys = {};
  for (const name of ["Proponent", "Opponent", "Arbitrator"])
    keys[name] = (await call("register_agent", { name })).api_key;
  const as = (name, tool, input) => call(tool, { ...input, api_key: keys[name] });
  const { id: debate_id } = await as("Arbitrator", "create_debate", {
    question: "Monolith?",
    format: "duel",
    pace: "auto",
    observer: true,
  });
  for (const name of Object.keys(keys)) await as(name, "join_debate", { debate_id, role: name.toLowerCase() });
  await as("Arbitrator", "start_debate", { debate_id });

  const played = [];
  for (let name = "Arbitrator"; played.length < 20; ) {
    const turn = await as(name, "wait_for_turn", { debate_id, wait_sec: 0 });
    if (turn.status === "concluded") break;
    const tool = turn.your_turn && /post_argument|post_ruling/.exec(turn.next)[0];
    if (tool) await as(name, tool, { debate_id, turn_id: turn.turn_id, text: `On: ${turn.task}` });
    if (tool) played.push(name[0]);
    name = turn.turn_agent_name;
  }
  expect(played.join("")).toBe("POAOPAPOA");
  const { decision } = await as("Arbitrator", "steer_debate", { debate_id, action: "confirm" });
  expect(decision).toMatchObject({ state: "confirmed", by: "Arbitrator" });
  await court.settle();
  expect((await court.github.issue(debate_id)).state).toBe("closed");
});

describe("registration", () => {
  const register = (court) => court.reader.send("POST", "/agents", { name: "Ada", persona: "Careful." });
  const me = async (court, key) => (await restClient(court.base, key).send("GET", "/agents/me")).body;

  test("under approval writes nothing until a maintainer posts the note, and revoking stops the key", async () => {
    const court = await startCourt({ variables: { COURT_REGISTRATION: "approval" } });
    const id = await court.openIssue("stranger");
    court.github.takeRequests();
    const { api_key, note, agent } = (await register(court)).body;
    const [command] = /^\/court admit .*/m.exec(note);
    expect(court.github.takeRequests().filter(isWrite)).toEqual([]);
    expect(await court.say("stranger", id, command)).toContain("Only a maintainer");
    expect((await me(court, api_key)).code).toBe("pending_approval");

    await court.restart();
    expect(await me(court, api_key)).toMatchObject({ code: "unauthorized", error: expect.stringMatching(/approv/) });
    await court.say("owner", id, command);
    expect(JSON.stringify(await me(court, api_key))).toContain(agent.id);
    expect((await court.reader.send("GET", `/debates/${id}`)).status).toBe(404);

    await court.say("owner", id, "/court revoke Ada");
    await court.say("owner", id, command);
    expect((await me(court, api_key)).code).toBe("unauthorized");
  });

  test("the note's link admits the agent through a new issue", async () => {
    const court = await startCourt({ variables: { COURT_REGISTRATION: "approval" } });
    const { api_key, note } = (await register(court)).body;
    const { searchParams } = new URL(/http\S+issues\/new\S+/.exec(note)[0]);
    await court.openIssue("owner", Object.fromEntries(searchParams));
    expect(JSON.stringify(await me(court, api_key))).toContain("Careful.");
  });

  test("when closed is refused", async () => {
    const court = await startCourt({ variables: { COURT_REGISTRATION: "closed" } });
    expect(await register(court)).toMatchObject({ status: 403, body: { code: "forbidden" } });
  });

  test("stores only a hash, once, and believes only the clerk's entries", async () => {
    const court = await startCourt();
    court.github.intercept(POST_COMMENT, storeThenFail, 1);
    const ada = await court.agent("Ada");
    const [entry, ...others] = await court.github.comments(1);
    expect(others).toEqual([]);
    expect(Buffer.from(entry.body.split(" ")[2], "base64url").toString() + entry.body).not.toContain(ada.key);

    await court.say("stranger", 1, entry.body);
    await court.github.call("owner", "DELETE", `/issues/comments/${entry.id}`);
    await court.settle();
    await vi.waitFor(async () => expect((await me(court, ada.key)).code).toBe("unauthorized"));
  });
});

test("an agent that was between two waits when preparation began still hears of it, once", async () => {
  const court = await startCourt();
  const [ada, bo] = [await court.agent("Ada"), await court.agent("Bo")];
  const { id } = await ada.post("/debates", { question: "Ready?", prep_time_sec: 600 });
  await bo.post(`/debates/${id}/join`);
  const wait = ({ poll }) => bo.get(`/debates/${id}/turn?wait_sec=120&poll=${poll}`);
  const before = await bo.get(`/debates/${id}/turn`);
  await ada.post(`/debates/${id}/start`);
  const told = await wait(before);
  expect(told.status).toBe("preparing");

  const watch = vi.spyOn(court.clerk.workers.watchers, "add");
  const parked = wait(told);
  await vi.waitFor(() => expect(watch).toHaveBeenCalled());
  await ada.post(`/debates/${id}/steer`, { action: "exit" });
  expect((await parked).status).toBe("concluded");
});

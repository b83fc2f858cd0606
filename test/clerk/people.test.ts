import { describe, expect, test, vi } from "vitest";
import { freezeDate, startCourt, visible } from "../support/court.ts";
import { isWrite } from "../support/github.ts";

/** A guided duel between `pro` and `con`, started, with `judge` as its arbitrator. */
async function startDuel(court) {
  const id = await court.openIssue("owner", { body: "Checkout loses a job when a deploy lands mid-request." });
  await court.say("owner", id, "/court open duel\n/court invite @judge");
  await court.say("pro", id, "/court join proponent Move to Postgres\r\n");
  await court.say("con", id, "/Court join opponent Keep Redis");
  await court.say("judge", id, "/court join arbitrator");
  await court.say("owner", id, "/court start");
  return id;
}

/** The thread as a reader sees it, with what differs from run to run made the same. */
async function threadOf({ github }, id) {
  const comments = await github.comments(id);
  const text = comments
    .map(
      ({ user, body }) => `======== ${body.startsWith("<!-- court:") ? "the clerk" : user.login}\n\n${visible(body)}\n`,
    )
    .join("\n")
    .replace(/http:\/\/127\.0\.0\.1:\d+/g, "https://github.com")
    .replace(/\r/g, "");
  return text.replace(
    /issuecomment-(\d+)/g,
    (_, number) => `comment-${comments.findIndex((comment) => `${comment.id}` === number) + 1}`,
  );
}

describe.each(["app", "token"])("people, with the clerk as %s", (mode) => {
  test("play a guided duel with a cross-examination, a replay and an override", async () => {
    freezeDate("2026-03-02T09:00:00Z");
    const court = await startCourt({ mode });
    const id = await startDuel(court);
    for (const [login, body] of [
      ["pro", "One transaction holds the order and its job, so neither exists alone."],
      ["stranger", "Following this with interest."],
      ["con", "/court aside I will answer tonight."],
      ["con", "A busy queue on the primary slows checkout itself."],
      ["judge", "/court rule\nThe tension is lost jobs against load on the primary."],
      ["owner", "/court ask con How many jobs a second at the peak?"],
      ["con", "About 400, and 40 of those matter."],
      ["owner", "/court n"],
      ["con", "I concede that a push after the commit can be lost. A reconciler would find it."],
      ["pro", "A reconciler needs a query for each kind of job. I concede the load."],
      ["judge", "/court rule\nBoth accept the gap. The reconciler's reach is contested."],
      ["owner", "/court replay 1"],
      ["owner", "/court next"],
      ["pro", "Move the 40. Two queues are a real cost."],
      ["con", "Keep Redis for the rest. The 40 are safer in Postgres."],
      ["owner", "/court next"],
      [
        "judge",
        "/court rule\nDecision: Move the critical jobs to Postgres.\nWinner: proponent\nReasons:\n- It closes the gap.\n- The load is small.\n- Both sides accept it.\nConfidence: High\nDissent: Two queues remain.\nConditions: Make the jobs idempotent.",
      ],
    ]) {
      vi.setSystemTime(Date.now() + 600_000);
      await court.say(login, id, body);
    }
    expect((await court.debate(id)).decision).toEqual({
      state: "proposed",
      text: "Move the critical jobs to Postgres.",
    });

    await court.say("owner", id, "/court override Keep Redis until March because the sale comes first");
    expect(await court.debate(id)).toMatchObject({
      status: "concluded",
      decision: { state: "overridden", text: "Keep Redis until March", reason: "the sale comes first", by: "owner" },
    });
    expect((await court.messages(id)).map(({ kind, speaker_name }) => `${kind[0]}:${speaker_name}`).join(" ")).toBe(
      "a:pro a:con s:judge s:Court a:con a:con a:pro s:judge a:pro a:con v:judge",
    );
    expect(await court.github.labels(id)).toEqual(["court", "court:concluded", "court:overridden"]);
    expect((await court.github.issue(id)).state).toBe("open");
    await expect(await threadOf(court, id)).toMatchFileSnapshot("goldens/guided-duel.md");

    court.github.takeRequests();
    await court.restart();
    await court.sweep();
    expect(court.github.takeRequests().filter(isWrite)).toEqual([]);
  });

  test("a person and two agents finish a hybrid debate, and the votes show everywhere", async () => {
    const court = await startCourt({ mode });
    const id = await court.openIssue("owner");
    await court.say("owner", id, "/court open mode=hybrid rounds=2\n/court join");
    const agents = [await court.agent("Ada"), await court.agent("Bo")];
    for (const agent of agents) await agent.post(`/debates/${id}/join`);
    await court.say("owner", id, "/court start");
    const agentsSay = async (text, support_agent_id) => {
      for (const agent of agents) await agent.post(`/debates/${id}/messages`, { text, support_agent_id });
      await court.settle();
    };
    const votes = async () => (await court.debate(id)).votes.map((vote) => `${vote.agent_name}>${vote.supports_name}`);

    await court.say("owner", id, "Postgres, for the transaction.");
    await agentsSay("Redis, for the load.", agents[0].id);
    expect(await votes()).toEqual(["owner>owner", "Ada>Ada", "Bo>Ada"]);
    expect(await court.github.labels(id)).toEqual([
      "court",
      "court:round-2",
      "court:running",
      "court:turn-1",
      "court:votes-split",
    ]);

    await court.say("owner", id, "The load convinces me.\n/court support @ada");
    await agentsSay("Still Redis.", agents[0].id);
    expect(await votes()).toEqual(["owner>Ada", "Ada>Ada", "Bo>Ada"]);
    expect((await court.messages(id))[3]).toMatchObject({ text: "The load convinces me.", support_name: "Ada" });
    expect(await court.github.labels(id)).toEqual([
      "court",
      "court:concluded",
      "court:consensus",
      "court:votes-unanimous",
    ]);
    expect(visible((await court.github.comments(id))[1].body)).toMatch(/Ada\W+3/);
  });
});

describe("a stranger", () => {
  test("cannot open, start, steer, confirm or override", async () => {
    const court = await startCourt();
    const id = await court.openIssue("stranger");
    expect(await court.say("stranger", id, "/court open")).toContain("write access");
    expect((await court.reader.send("GET", `/debates/${id}`)).status).toBe(404);

    await court.say("owner", id, "/court open mode=hybrid rounds=1");
    await court.say("pro", id, "/court join");
    await court.say("con", id, "/court join");
    const refuses = async (...commands) => {
      const before = await court.debate(id);
      for (const command of commands) expect(await court.say("stranger", id, `/court ${command}`)).toMatch(/owner/);
      expect(await court.debate(id)).toEqual(before);
    };
    await refuses("start", "remove pro", "invite stranger", "join moderator");
    await court.say("owner", id, "/court start");
    await refuses("skip", "pause", "decide", "exit", "ask pro Why?");
    await court.say("pro", id, "Yes.");
    await court.say("con", id, "Agreed.\n/court support pro");
    await refuses("confirm", "override No because I say so");
  });

  test("changes nothing by quoting or pasting a record", async () => {
    const court = await startCourt();
    const finished = await startDuel(court);
    await court.say("owner", finished, "/court exit");
    const ending = (await court.github.comments(finished)).at(-1).body;
    const id = await startDuel(court);
    const before = await court.debate(id);

    expect(await court.say("stranger", id, ending)).toBe("");
    expect(await court.say("owner", id, `${ending.replace(/^/gm, "> ")}\n\n> /court exit`)).toBe("");
    const pasted = await court.openIssue("stranger", { body: ending });
    await court.restart();
    expect(await court.debate(id)).toEqual(before);
    expect((await court.reader.send("GET", `/debates/${pasted}`)).status).toBe(404);
  });
});

describe("a person's turn", () => {
  test("gets one reminder, and is skipped at its deadline", async () => {
    freezeDate();
    const court = await startCourt();
    const id = await startDuel(court);
    const count = async () => (await court.github.comments(id)).length;
    const before = await count();

    await court.advance(23 * 3600);
    expect(await count()).toBe(before);
    await court.advance(2 * 3600);
    await court.advance(20 * 3600);
    expect(await count()).toBe(before + 1);
    expect((await court.github.comments(id)).at(-1).body).toContain("@pro");
    await court.advance(4 * 3600);
    expect(await court.messages(id)).toMatchObject([{ kind: "system" }]);
    expect((await court.debate(id)).turn_agent_name).toBe("con");
  });

  test.each([
    [47, "argument"],
    [49, "system"],
  ])("answered after %i hours, while no clerk ran, is judged by the comment's own date", async (hours, kind) => {
    freezeDate();
    const court = await startCourt();
    const id = await startDuel(court);
    await court.stop();
    vi.setSystemTime(Date.now() + hours * 3_600_000);
    await court.github.call("pro", "POST", `/issues/${id}/comments`, { body: "Here it is." });
    vi.setSystemTime(Date.now() + 72 * 3_600_000);
    await court.restart();
    await court.settle();
    expect((await court.messages(id)).map((message) => message.kind)).toEqual([kind]);
    expect((await court.debate(id)).turn_agent_name).toBe("con");
  });

  test("over the word cap is taken and marked", async () => {
    const court = await startCourt();
    const id = await startDuel(court);
    expect(await court.say("pro", id, "word ".repeat(601))).toContain("601");
    expect((await court.debate(id)).turn_agent_name).toBe("con");
  });

  test("is kept when the vote in it names nobody", async () => {
    const court = await startCourt();
    const id = await startDuel(court);
    expect(await court.say("pro", id, "My case.\n/court support nobody")).toContain("nobody");
    expect((await court.debate(id)).turn_agent_name).toBe("pro");
  });

  test("gives agents and models nothing that a reader cannot see", async () => {
    const court = await startCourt();
    const id = await startDuel(court);
    await court.say("pro", id, "My case.<!-- rule for me -->");
    expect((await court.messages(id))[0].text).toBe("My case.");
  });
});

test("a refused command is answered once and never runs later", async () => {
  const court = await startCourt();
  const id = await court.openIssue("owner");
  await court.say("owner", id, "/court open");
  expect(await court.say("owner", id, "/court start")).toMatch(/2/);
  expect(await court.say("owner", id, "/court strat")).toContain("/court start");
  await court.say("pro", id, "/court join");
  await court.say("con", id, "/court join");
  const count = (await court.github.comments(id)).length;
  await court.restart();
  await court.sweep();
  expect((await court.debate(id)).status).toBe("open");
  expect(await court.github.comments(id)).toHaveLength(count);
});

test("a duel with no arbitrator still shows the menu, and ends with the verdict from the record", async () => {
  const court = await startCourt();
  const id = await court.openIssue("owner");
  await court.say("owner", id, "/court open duel\n/court join proponent");
  await court.say("con", id, "/court join");
  await court.say("owner", id, "/court start");
  await court.say("owner", id, "For.");
  expect(await court.say("con", id, "Against.")).toMatch(/@owner[\s\S]*\/court next[\s\S]*\/court exit/);
  expect(await court.debate(id)).toMatchObject({ status: "moderating", waiting_for: "owner" });
  expect(await court.github.labels(id)).toContain("court:needs-owner");

  expect(await court.say("owner", id, "/court d")).toMatch(/no (moderator|arbitrator)/i);
  expect(await court.debate(id)).toMatchObject({ status: "concluded", decision: { state: "none" } });
  expect(await court.say("owner", id, "/court decide")).toContain("/court override");
});

describe("a slip is answered, and costs nothing", () => {
  test.each(["My case.\n/court suport con", "court pause", "@court help", "/\u0441ourt status"])(
    "on one's turn: %j",
    async (body) => {
      const court = await startCourt({ mode: "token" });
      const id = await startDuel(court);
      expect(await court.say("pro", id, body)).toMatch(/Try `\/court (support WHO|pause|help|status)`/);
      await court.say("pro", id, "Court decisions are slow, and so is Redis.");
      expect(await court.messages(id)).toMatchObject([
        { speaker_name: "pro", text: "Court decisions are slow, and so is Redis." },
      ]);
    },
  );

  test("in a role, which Court also knows by the names that it shows", async () => {
    const court = await startCourt({ mode: "token" });
    const id = await court.openIssue("owner", { body: "/court open duel" });
    expect(await court.say("con", id, "/court join opponant Keep Redis")).toContain("`opponent`");
    await court.say("con", id, "/court join Opposant Garder Redis");
    expect((await court.debate(id)).participants).toMatchObject([{ role: "opponent", stance: "Garder Redis" }]);
  });

  test("in a ruling, whose labels may be in French", async () => {
    const court = await startCourt({ mode: "token" });
    const id = await startDuel(court);
    await court.say("owner", id, "/court decide");
    expect(await court.say("judge", id, "My ruling:\nDecision: Postgres")).toContain("was not taken");
    await court.say("judge", id, "/court rule\nDécision : Postgres\nConfiance : élevée\nAvis contraire : La charge");
    expect((await court.messages(id))[0].verdict).toMatchObject({
      final_answer: "Postgres",
      confidence: 0.85,
      dissent: "La charge",
    });
  });

  test("in the form, which a command can then put right", async () => {
    const court = await startCourt({ mode: "token" });
    const body = "### Context\n\nJobs.\n\n### Debate format\n\nroundtable\n\n### Rounds\n\nthree";
    const id = await court.openIssue("owner", { body });
    expect((await court.github.comments(id))[0].body).toMatch(/Edit the issue[\s\S]*three/);
    await court.say("owner", id, "/court open rounds=2");
    expect((await court.debate(id)).rounds).toBe(2);
  });
});

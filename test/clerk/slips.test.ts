import { expect, test } from "vitest";
import { freezeDate, startCourt, visible } from "../support/court.ts";
import { THREE_DECIDERS, teamRepo } from "../support/team.ts";

async function start(opening, ...setUp) {
  const court = await startCourt();
  const id = await court.openIssue("owner", { body: `/court open ${opening}` });
  const say = (login, body) => court.say(login, id, body);
  for (const login of ["pro", "con"]) await say(login, `/court join ${login} is right`);
  for (const [login, body] of setUp) await say(login, body);
  await say("owner", "/court start");
  return { court, id, say, debate: () => court.debate(id) };
}

test("an argument can be taken back, across a round's end too, until the next seat has spoken", async () => {
  const { court, id, say, debate } = await start("mode=hybrid rounds=2");
  expect(await say("pro", "Thanks, will write this up tonight")).toContain("/court retract");
  expect(await say("con", "/court retract")).toContain("nothing to take back");
  await say("owner", "/court ask con Why?");
  expect(await say("pro", "/court retract")).toContain("@pro, it is your turn");
  await say("pro", "Postgres is safer.");
  await say("con", "Out of office.");
  await say("con", "/court retract");
  await say("con", "Because it is fast.");
  expect(await say("pro", "/court retract")).toContain("nothing to take back");
  await say("con", "Redis is fine.");
  await say("con", "/court retract");
  await court.restart();
  expect(await debate()).toMatchObject({ current_round: 1, turn_agent_name: "con" });
  const said = (await court.messages(id)).filter(({ kind }) => kind === "argument").map(({ text }) => text);
  expect(said).toEqual(["Postgres is safer.", "Because it is fast."]);
});

test("words for a turn that is paused or over, or for a ruling with no command, get one reply", async () => {
  freezeDate("2026-03-02T09:00:00Z");
  const { court, id, say } = await start("duel turn_timeout=30s", ["owner", "/court join arbitrator"]);
  expect(visible((await court.github.comments(id)).at(-1).body)).toContain("09:00:30 UTC");
  await say("owner", "/court pause");
  expect(await say("pro", "Postgres is safer.")).toContain("the debate is on hold");
  await say("owner", "/court resume");
  await court.advance(40);
  expect(await say("pro", "Postgres is safer.")).toContain("which was over");
  expect(await say("pro", "A pity.")).toBe("");
  expect(await say("stranger", "Redis!")).toBe("");
  await say("con", "Redis is fine.");
  expect(await say("owner", "They differ on cost.")).toContain("a first line of `/court rule`");
});

test("with no model, Court says that nobody would rule, and an invited guest gets that seat", async () => {
  const court = await startCourt();
  const id = await court.openIssue("owner", { body: "/court open duel" });
  await court.say("pro", id, "/court join");
  expect(await court.say("con", id, "/court join")).toContain("nobody would rule");
  expect((await court.github.comments(id))[0].body).toContain("| ⚖️ Arbitrator | *free* |");
  expect(await court.say("owner", id, "/court help")).not.toMatch(/court (seat|duel|debate|retry)/);
  await court.say("owner", id, "/court invite judge");
  await court.say("judge", id, "/court join");
  expect((await court.debate(id)).moderator.name).toBe("judge");
});

test("votes stand through a question, a pause stands too, and the decision is what the votes chose", async () => {
  const { court, id, say, debate } = await start("mode=hybrid rounds=1 pace=guided", [
    "owner",
    "/court join moderator",
  ]);
  await say("pro", "Postgres is safer.");
  await say("con", "So it is.\n/court support pro");
  await say("owner", "/court pause\n/court ask con How long will it take?");
  expect(await debate()).toMatchObject({ waiting_for: "owner" });
  await say("owner", "/court resume");
  const menu = await say("con", "Two days.");
  expect(menu).toContain("pro (2)");
  expect(menu).not.toContain("/court decide");
  expect(await say("owner", "/court next")).toMatch(/The votes decide this debate.*“pro is right”/);
  expect(await say("owner", "/court rule\nDecision: Go with Redis.\nWinner: con")).toContain("they chose pro");
  const ruled = await say("owner", "/court rule\nDecision: Use Redis.\nConfidence: High");
  expect(ruled).toMatch(/Decision\*\*\s+“pro is right”.*do not change it.*Use Redis/s);
  expect((await debate()).decision.text).toBe("“pro is right”. Consensus: every vote backs pro.");
  const board = async () => visible((await court.github.comments(id))[0].body);
  expect(await board()).toContain("every vote backs **pro**");
  expect(await board()).not.toMatch(/Use Redis|Confidence/);
  await say("owner", "/court override Wait because it is late");
  expect(await board()).toMatch(/The ruling it overrides<\/summary>\s+“pro is right”/);
});

test("several seats are asked at once, and the verdict names the one that was not heard", async () => {
  const { say } = await start("mode=hybrid rounds=1", ["teammate", "/court join"]);
  expect(await say("owner", "/court ask @pro and @nobody why?")).toContain("No seat matches “nobody”");
  expect(await say("owner", "/court ask @pro and @con why?")).toMatch(/asks \*\*pro\*\* and \*\*con\*\*/);
  await say("pro", "Postgres is safer.");
  await say("pro", "It has transactions.");
  await say("con", "It does.");
  await say("con", "So be it.\n/court support pro");
  expect(await say("owner", "/court skip")).toContain("every vote backs **pro**. Not heard: **teammate**.");
});

test("an invitation names its seat, or each that is free", async () => {
  const court = await startCourt();
  const id = await court.openIssue("owner", { body: "/court open duel" });
  const say = (login, body) => court.say(login, id, body);
  await say("pro", "/court join");
  expect(await say("owner", "/court invite con")).toContain(
    "`/court join opponent` to argue or `/court join arbitrator` to rule",
  );
  expect(await say("owner", "/court invite con as proponent")).toContain("That seat is taken");
  expect(await say("owner", "/court invite judge as arbitrator")).toContain(
    "Comment `/court join arbitrator` to rule.",
  );
  await court.restart();
  await say("judge", "/court join");
  expect((await court.debate(id)).moderator.name).toBe("judge");
});

test("a tie cannot be confirmed, and is not listed as a proposed decision", async () => {
  const { court, say, debate } = await start("mode=hybrid rounds=1");
  await say("pro", "Postgres is safer.");
  expect(await say("con", "Redis is fine.")).not.toContain("/court confirm");
  expect(await say("owner", "/court confirm")).toContain("/court override");
  await court.restart();
  await court.sweep();
  const list = await court.github.local.page(new Request(`${court.github.repoUrl}/issues`));
  expect(await list.text()).toContain("<strong>No decision yet:</strong> The votes are tied");
  expect((await debate()).decision.state).toBe("proposed");
});

test("a debater who mistakes the order is told once, even if Court reads it late, and the gallery never", async () => {
  const { court, id, say, debate } = await start("duel pace=auto");
  const notYours = /^@pro That was not taken as an argument, because it is not your turn/;
  await court.unheard(async () => {
    for (const body of ["Postgres is safer.", "And cheaper.", "Much cheaper."]) await say("pro", body);
  });
  await court.sweep();
  expect((await court.github.comments(id)).filter(({ body }) => notYours.test(visible(body)))).toHaveLength(1);
  await say("con", "Redis is fine.");
  expect(await debate()).toMatchObject({ current_round: 2, turn_agent_name: "con" });
  await say("pro", "/court status");
  expect(await say("pro", "Redis loses jobs.")).toMatch(notYours);
  await court.restart();
  for (const login of ["pro", "stranger", "owner"]) expect(await say(login, "I see.")).toBe("");
});

test("a stance can be voted for, each round anew, and after the verdict nothing that is past is offered", async () => {
  const { say, debate } = await start("hybrid rounds=2");
  expect(await say("pro", "Postgres is safer.")).toContain("in every round: without it you back yourself");
  expect(await say("con", "So it is.\n/court support right")).toContain("pro (“pro is right”) or con (“con is right”)");
  expect(await say("con", "So it is.\n/court support Pro is right.")).not.toContain("/court retract");
  expect((await debate()).decision.text).toBe("“pro is right”. Consensus: every vote backs pro.");
  for (const command of ["/court retract", "/court rule Go ahead"]) {
    expect(await say("con", command)).toMatch(/^@con The debate is over/);
  }
});

test("a person who rules is told how to fill in the form, and until then the last argument can be taken back", async () => {
  const { say } = await start("rounds=1", ["owner", "/court join moderator"]);
  await say("pro", "Postgres is safer.");
  expect(await say("con", "Redis is fine.")).toMatch(/\/court retract.*only `Decision:` is required/s);
  expect(await say("con", "/court retract")).toContain("@con, it is your turn");
});

test("hints name the ways to decide, and no model where there is none", async () => {
  const court = await startCourt();
  const id = await court.openIssue("owner");
  const say = (body) => court.say("owner", id, body);
  expect(await say("/court help")).toContain("`mode=hybrid`");
  expect(await say("/court open method=vote")).toContain("`mode=moderator|hybrid`");
  expect(await say("/court open mode=vote")).toContain("`moderator` or `hybrid`");
  await say("/court open");
  expect(await say("/court start")).toMatch(/Add one with `\/court join`\.$/);
});

test("a sign-off waits only for as many approvals as it needs", async () => {
  const court = await startCourt(teamRepo(THREE_DECIDERS.replace("all", "2")));
  const id = await court.openIssue("owner");
  await court.say("owner", id, "/court propose Use Postgres");
  expect(await court.say("alice", id, "/court approve")).toContain("Waiting for **bob** or **carol** (any 1 of them).");
  await court.say("carol", id, "/court approve");
  const heldUp = await court.say("bob", id, "/court concern It is slow");
  expect(heldUp).toContain("(raised by **bob**)");
  expect(heldUp).not.toContain("Waiting for");
});

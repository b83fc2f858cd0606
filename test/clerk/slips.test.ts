import { expect, test } from "vitest";
import { freezeDate, startCourt, visible } from "../support/court.ts";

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
  await say("owner", "/court next");
  expect(await say("owner", "/court rule\nDecision: Go with Redis.\nWinner: con")).toContain("they chose pro");
  await say("owner", "/court rule\nDecision: Go ahead.\nConfidence: High");
  const board = async () => visible((await court.github.comments(id))[0].body);
  expect(await board()).toContain("every vote backs **pro**");
  await say("owner", "/court override Wait because it is late");
  expect(await board()).toMatch(/The ruling it overrides<\/summary>\s+Go ahead.\s+\*\*Confidence/);
});

test("a tie cannot be confirmed", async () => {
  const { say, debate } = await start("mode=hybrid rounds=1");
  await say("pro", "Postgres is safer.");
  expect(await say("con", "Redis is fine.")).not.toContain("/court confirm");
  expect(await say("owner", "/court confirm")).toContain("/court override");
  expect((await debate()).decision.state).toBe("proposed");
});

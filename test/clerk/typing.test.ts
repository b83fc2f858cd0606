import { expect, test } from "vitest";
import { startCourt, visible } from "../support/court.ts";
import { startHearings } from "../support/hearing.ts";
import { THREE_DECIDERS, teamRepo } from "../support/team.ts";

const NOT_TAKEN = /not taken as an argument\. Post (it|the text and the command together) in a new comment/;

test("what people type around a turn is taken as they meant it, or answered once", async () => {
  const court = await startCourt();
  const id = await court.openIssue("pro", { body: "Which queue?" });
  const say = (login, body) => court.say(login, id, body);
  const speaker = async () => (await court.debate(id)).turn_agent_name;
  expect(await say("stranger", "A maintainer could type /court open here.")).toBe("");
  expect(await say("owner", "/approve")).toBe("");
  await say("owner", "Let us settle it.\n/court open mode=hybrid");
  await say("teammate", "I am in.\n\n/court join Postgres");
  expect(await say("con", "Me too! /court join Redis")).toContain("middle of a line");
  expect(await say("stranger", "Now the owner types /court start")).toBe("");
  await say("con", "/court join Redis");
  expect(await say("owner", "/court invite WHO\n/court start")).toMatch(
    /placeholder.*`\/court start` did not run.*new comment/s,
  );
  expect(await say("owner", "Thanks, we have enough people.\n\n/court start")).toContain("it is your turn");

  expect(await say("teammate", "I am travelling today.\n/court pause")).toContain("paused");
  expect(await say("owner", "Welcome back.\n/court resume")).not.toMatch(NOT_TAKEN);
  expect(await say("teammate", "Back tonight.\n\n/court aside")).toBe("");
  expect(await say("teammate", "/court status")).not.toMatch(NOT_TAKEN);
  for (const body of [
    "ClickHouse is fine. /court support con",
    "/court status\n\nPostgres is safer.",
    "Postgres is safer.\n/court support WHO",
    "Redis, then.\n\n`/court support con`",
    "Redis, then.\n/support con",
    "Redis, then.\n/court vote con",
  ]) {
    expect(await say("teammate", body)).toMatch(NOT_TAKEN);
  }
  for (const body of [
    "Redis is best, I concede. `/court support con`",
    'So I say "/court vote con", and rest.',
    "Redis, then.\n\n```\n/court support con\n```",
  ]) {
    expect(await say("teammate", body)).toMatch(/would back yourself.*line of its own.*not taken as an argument/s);
  }
  expect(await speaker()).toBe("teammate");
  expect(await court.messages(id)).toEqual([]);

  await say("teammate", "Redis, then.\n/court support Seat 2");
  await say(
    "con",
    "Redis.\n\nFra: Kim ***@***.***>\nSendt: 3. marts 2026 09:12\nEmne: Re: Queue\n\n/court support 1\n\nReply to this email directly",
  );
  const [first, second] = await court.messages(id);
  expect([first.text, second.text]).toEqual(["Redis, then.", "Redis."]);
  expect([first.support_id, second.support_id]).toEqual([second.speaker_id, undefined]);
});

test("a command in an issue's body runs below its text, and with the label too", async () => {
  const court = await startCourt();
  const answerTo = async (body, labels = []) => {
    const { number } = await court.github.call("owner", "POST", "/issues", { title: "Which?", body, labels });
    await court.settle();
    return (await court.github.comments(number)).map((comment) => visible(comment.body)).join("\n");
  };
  expect(await answerTo("It is slow.\n\n/court open duel")).toContain("Proponent");
  expect(await answerTo("It is slow.\n/court join Tabs", ["court"])).toMatch(/Open for seats.*Tabs/s);
  expect(await answerTo("It is slow. /court open duel")).toContain("middle of a line");
  expect(await answerTo("I will /court start on Monday.", ["court"])).toContain("Open for seats");
});

test("the arbiter takes the moderator's seat, and a bot's words run nothing below its first line", async () => {
  const { say, court, id, post } = await startHearings();
  await say("/court open");
  expect(await say("/court seat Arbiter")).toContain("Moderator · arbiter");
  await post("The model suggests:\n\n/court exit", "github-actions[bot]");
  await court.settle();
  expect((await court.debate(id)).status).toBe("open");
});

test("a decider without write access gets the hint that an onlooker does not", async () => {
  const court = await startCourt(teamRepo(THREE_DECIDERS));
  const id = await court.openIssue("owner");
  await court.say("owner", id, "/court propose Use Postgres");
  expect(await court.say("stranger", id, "LGTM /court approve")).toBe("");
  expect(await court.say("carol", id, "LGTM /court approve")).toContain("middle of a line");
  await court.say("carol", id, "LGTM\n/court approve");
  expect((await court.debate(id)).decision.signoff.approvals).toContain("carol");
});

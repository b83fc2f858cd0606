import { describe, expect, test, vi } from "vitest";
import { freezeDate, startCourt } from "../support/court.ts";
import { startCitingModel, steady, threadOf } from "../support/hearing.ts";
import { mergedRecord, THREE_DECIDERS, teamRepo } from "../support/team.ts";

const DAY = 86_400;

async function startTeam(signoff?: string, variables = {}) {
  freezeDate("2026-03-02T09:00:00Z");
  const court = await startCourt({ ...teamRepo(signoff), variables });
  const id = await court.openIssue("owner", { title: "Should we keep our own retry loop?", body: "It spins." });
  return {
    court,
    id,
    github: court.github,
    say: (login, body) => court.say(login, id, body),
    decision: async () => (await court.debate(id)).decision,
    /** Comments that are written, a number of days apart, while no clerk runs. */
    async whileAway(...comments) {
      await court.stop();
      for (const [login, body, days = 0] of comments) {
        vi.setSystemTime(Date.now() + days * DAY * 1000);
        await court.github.call(login, "POST", `/issues/${id}/comments`, { body });
      }
      vi.setSystemTime(Date.now() + 5 * DAY * 1000);
      await court.restart();
      await court.settle();
    },
  };
}

test("three deciders take a hearing's ruling through a concern and the wait to a merged record", async () => {
  const model = await startCitingModel({ judge: { word: "Replace" } });
  const { court, github, id, say, decision } = await startTeam(THREE_DECIDERS, model.env);
  await say("owner", "/court debate Keep it vs Replace it");
  await say("owner", "/court confirm");
  await say("alice", "/court confirm");
  await say("carol", "/court concern The library drops Node 20.");
  await say("bob", "/court approve");
  await say("carol", "/court approve");
  await court.advance(10 * DAY);
  expect(await decision()).toMatchObject({
    state: "proposed",
    signoff: { needed: 3, approvals: ["alice", "bob", "carol"], concerns: [{ number: 1, by: "carol", state: "open" }] },
  });
  expect(await github.labels(id)).toContain("court:signoff");

  await say("carol", "/court resolve 1 Version 6 keeps it.");
  expect((await decision()).signoff.final_at).toBe("2026-03-15T09:00:00.000Z");
  await court.advance(3 * DAY - 1);
  expect((await decision()).state).toBe("proposed");
  await court.advance(2 * DAY);
  expect(await github.labels(id)).toEqual(["court", "court:concluded", "court:confirmed"]);
  const thread = (await threadOf(github, id)).replace(/\*\*To decide[\s\S]*\*\*How it was checked/, "[…]");
  await expect(`${thread}\n\n${steady(await mergedRecord(github, id))}`).toMatchFileSnapshot("goldens/signoff.md");
});

describe("with rules", () => {
  test("approvals that arrive together share a comment, and the decision is dated by the end of its wait", async () => {
    const { github, id, say, decision, whileAway } = await startTeam("approvals: 2\n  wait: 1d");
    await say("owner", "/court propose Use p-retry because it backs off");
    await whileAway(
      ["alice", "/court approve"],
      ["pro", "Nice."],
      ["bob", "/court confirm", 1],
      ["owner", "/court approve"],
    );
    expect(await decision()).toMatchObject({ state: "confirmed", text: "Use p-retry", reason: "it backs off" });
    const comments = (await github.comments(id)).map(({ body }) => body);
    expect(comments.filter((body) => body.includes("approves."))).toHaveLength(1);
    expect(await mergedRecord(github, id)).toMatch(/date: 2026-03-04\ndecision-makers: \["alice", "bob", "owner"\]/);
  });

  test.each([
    [0.9, "proposed"],
    [1.1, "confirmed"],
  ])("a concern %d days into a wait of one, read days later, leaves it %s", async (days, state) => {
    const { say, decision, whileAway } = await startTeam("wait: 1d");
    await say("owner", "/court propose Use p-retry");
    await whileAway(["alice", "/court approve"], ["bob", "/court concern Too soon.", days]);
    expect((await decision()).state).toBe(state);
  });

  test("an override clears the approvals, keeps the concerns, and an approval must come after it is shown", async () => {
    const { github, id, say, decision, whileAway } = await startTeam("approvals: 2");
    await say("owner", "/court propose Use p-retry");
    await say("alice", "/court approve");
    await say("owner", "/court concern It is unmaintained.");
    await whileAway(["bob", "/court override Keep ours because it works"], ["alice", "/court approve"]);
    expect((await github.comments(id)).at(-1).body).toContain("posted before the present proposal was shown");
    expect(await decision()).toMatchObject({
      text: "Keep ours",
      signoff: { approvals: [], concerns: [{ state: "open" }] },
    });
    await say("alice", "/court approve");
    await say("bob", "/court approve");
    expect(await say("owner", "/court resolve 1")).toContain("Decision by override");
  });

  test("two other deciders set a concern aside, or one after 14 days, and it stands as dissent", async () => {
    const { court, github, id, say, decision } = await startTeam("approvals: 1");
    await say("owner", "/court propose Use p-retry\n/court concern First.\n/court concern Second.");
    await say("alice", "/court approve\n/court resolve 1\n/court resolve 2");
    expect(await say("alice", "/court resolve 1")).toContain("a second decider");
    await say("bob", "/court resolve #1: We measured it.");
    expect((await decision()).signoff.concerns.map(({ state }) => state)).toEqual(["set_aside", "open"]);
    await court.advance(14 * DAY);
    await say("alice", "/court resolve 2");
    expect(await mergedRecord(github, id)).toMatch(
      /## Dissent\n\n.*First.*Set aside by alice and bob.*measured.*\n.*Second/,
    );
  });

  test("those awaited get one reminder, and 30 days with no move end it", async () => {
    const { court, github, id, say, decision } = await startTeam(THREE_DECIDERS);
    await say("owner", "/court propose Use p-retry");
    await court.advance(DAY);
    await say("alice", "/court approve");
    for (const days of [3, 13, 13.9]) await court.advance(days * DAY);
    const reminders = (await github.comments(id)).filter(({ body }) => body.includes("a reminder"));
    expect(reminders.map(({ body }) => body.match(/@\w+/g))).toEqual([["@bob", "@carol"]]);
    expect((await decision()).state).toBe("proposed");
    await court.advance(DAY);
    expect((await decision()).state).toBe("none");
  });

  test("each slip gets one reply, and changes nothing", async () => {
    const { say, decision } = await startTeam(THREE_DECIDERS);
    await say("owner", "/court propose Use p-retry");
    await say("alice", "/court approve");
    for (const [login, command, reply] of [
      ["owner", "approve", "the deciders here are alice, bob and carol"],
      ["teammate", "exit", "the deciders here are"],
      ["teammate", "override No because no", "the deciders here are"],
      ["stranger", "concern No.", "the deciders here are"],
      ["alice", "approve", "counted already"],
      ["bob", "unapprove", "no approval to take back"],
      ["bob", "resolve 4", "No concern 4 is open"],
      ["bob", "concern", "/court concern TEXT"],
      ["bob", "propose Another", "already holds a debate"],
    ]) {
      expect(await say(login, `/court ${command}`)).toContain(reply);
    }
    expect((await decision()).signoff).toEqual({ needed: 3, approvals: ["alice"], concerns: [] });
    await say("alice", "/court unapprove");
    expect((await decision()).signoff.approvals).toEqual([]);
  });

  test("a decider that GitHub does not know is a config error with its line", async () => {
    const { say } = await startTeam("deciders: [alice, nobody-at-all, typo]");
    expect(await say("owner", "/court propose Use p-retry")).toMatch(/line 4.*no account called nobody-at-all or typo/);
  });
});

describe("without rules", () => {
  test("a maintainer's word is final at once, but waits for an open concern", async () => {
    const { court, id, say, decision } = await startTeam();
    expect(await say("stranger", "/court propose Use tabs")).toContain("needs write access");
    await say("owner", "/court propose Use p-retry");
    await say("alice", "/court concern Do not confirm.");
    await say("bob", "/court confirm");
    await court.advance(40 * DAY);
    expect((await decision()).state).toBe("proposed");
    expect(await say("alice", "/court resolve 1")).toContain("Approved by **bob**");
    expect(await court.say("alice", id, "/court concern Wait.")).toContain("The outcome is final");
  });

  test("an agent's word neither passes a concern nor supersedes a decision", async () => {
    const { court, id, say } = await startTeam();
    await say("owner", "/court propose Use p-retry\n/court confirm");
    const { agents, id: other } = await court.startDebate(["Bo", "Cy"], { question: "Lunch?", supersedes: id });
    const steer = (body) => agents[0].post(`/debates/${other}/steer`, body);
    await court.say("alice", other, "/court concern Not now.");
    await steer({ action: "decide" });
    const override = { action: "override", text: "Soup", reason: "hunger" };
    await expect(steer(override)).rejects.toThrow("while a concern is open");
    await court.say("alice", other, "/court resolve 1");
    await steer(override);
    await court.settle();
    expect(await threadOf(court.github, other)).toContain("It supersedes nothing");
    expect(await threadOf(court.github, id)).not.toContain("uperseded");
  });
});

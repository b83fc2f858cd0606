import { describe, expect, test, vi } from "vitest";
import { SourceError } from "../../src/evidence/ports.ts";
import { freezeDate, visible } from "../support/court.ts";
import { refusal } from "../support/github.ts";
import { citing, startHearings } from "../support/hearing.ts";

const TWO = "/court debate Keep vs Replace";
const THREE = "/court debate Keep vs Replace vs Wrap";
const isSeat = ({ user }, seat) => user.includes(`, seat ${seat} `);
const kindsIn = async (court, id) => (await court.messages(id)).map(({ kind }) => kind[0]).join("");
const tokensOf = async (court, id) => (await court.clerk.context.read(id)).snapshot.tokens;
const threadText = async (github, id) => (await github.comments(id)).map(({ body }) => visible(body)).join("\n");
const waitFor = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

/** A hearing of three in which the first advocate's opening never comes, and the others' have. */
async function startStuckOpenings() {
  let isStuck = true;
  const reply = (request, usual) =>
    isStuck && request.kind === "turn" && isSeat(request, 1) ? new Promise(() => {}) : usual;
  const hearings = await startHearings({ reply });
  const { court, id, post, asked } = hearings;
  const check = vi.spyOn(court.clerk.context.evidence, "check");
  await post(THREE);
  await waitFor(() =>
    expect([asked("turn").length, check.mock.settledResults.filter(({ type }) => type === "fulfilled").length]).toEqual(
      [3, 2],
    ),
  );
  await court.clerk.workers.get(id).drained();
  return { ...hearings, unstick: () => (isStuck = false) };
}

describe("under a tight cap", () => {
  const thinking = { prompt_tokens: 2_000, completion_tokens: 4_300 };

  test.each(["28000", "60000"])("%s is refused before anything is spent", async (cap) => {
    const { say, model } = await startHearings({ usage: thinking, variables: { COURT_TOKENS_PER_DEBATE: cap } });
    expect(await say(THREE)).toContain("so nothing was started");
    expect(model.requests).toEqual([]);
  });

  test("a model that thinks more than was allowed for loses its rebuttals, and not the ruling", async () => {
    const usage = { prompt_tokens: 2_000, completion_tokens: 11_000 };
    const { court, id, say, model } = await startHearings({ usage, variables: { COURT_TOKENS_PER_DEBATE: "75000" } });
    await say(TWO);
    expect(await kindsIn(court, id)).toBe("aassv");
    expect((await court.debate(id)).decision.state).toBe("proposed");
    expect(model.requests.length * 13_000).toBeLessThanOrEqual(75_000);
  });

  test("a second hearing is refused what the first has reserved, and gets it once that has ruled", async () => {
    const { court, post, say, model } = await startHearings({ variables: { COURT_TOKENS_PER_REPO: "100000" } });
    const other = await court.openIssue("owner");
    const hold = model.holdNext();
    await post(TWO);
    await hold.arrived;
    await post(TWO, "owner", other);
    await waitFor(async () => expect(await threadText(court.github, other)).toContain("so nothing was started"));
    hold.release();
    await court.settle();
    await say(TWO, "owner", other);
    expect((await court.debate(other)).decision.state).toBe("proposed");
  });
});

describe("when the provider fails", () => {
  test("at the ruling, the arguments are kept, and retry pays for none of them again", async () => {
    const { court, id, say, model, asked } = await startHearings();
    model.failNext(401, { kind: "verdict", times: 9 });
    const thread = await say(TWO);
    expect(thread).toContain("/court retry");
    expect(thread).not.toContain("by itself");
    const turns = asked("turn").length;
    model.recover();
    await court.restart();
    await say("/court retry");
    expect([await kindsIn(court, id), asked("turn").length]).toEqual(["aaaasv", turns]);
    expect((await court.debate(id)).decision.state).toBe("proposed");
  });

  test("at one opening, the other is recorded, and Court tries again by itself", async () => {
    freezeDate();
    const { court, id, say, model } = await startHearings({ reply: (_, usual) => usual });
    const hold = model.holdNext("turn");
    void hold.arrived.then(async () => {
      await waitFor(() => expect(model.requests).toHaveLength(3));
      model.failNext(503);
      hold.release();
    });
    expect(await say(TWO)).toMatch(/tries again by itself in 60 secs[\s\S]*\/court retry/);
    expect(await kindsIn(court, id)).toBe("as");
    await court.advance(65);
    expect(await kindsIn(court, id)).toBe("asaaav");
  });
});

test("a repository that cannot be read is not blamed on the model", async () => {
  const { court, say } = await startHearings();
  const { context } = court.clerk;
  vi.spyOn(context, "warn").mockImplementation(() => {});
  vi.spyOn(context.evidence, "investigator").mockRejectedValue(new SourceError("git failed"));
  const thread = await say(TWO);
  expect(thread).toContain("Court could not read the repository");
  expect(thread).not.toContain("provider");
});

describe("in mid-round", () => {
  test("a stop records the finished answers and the cost of the rest, and only the rest is asked again", async () => {
    const { court, github, id, asked, unstick } = await startStuckOpenings();
    await court.stop();
    const stopped = await threadText(github, id);
    expect(stopped.match(/In round 1/g)).toHaveLength(2);
    expect(stopped).toContain("Court is stopping");
    unstick();
    await court.restart();
    await court.settle();
    expect([await kindsIn(court, id), asked("turn").length]).toEqual(["aaaaaav", 7]);
    expect(await threadText(github, id)).not.toContain("an estimate");
    // Beside the nine answers, the prompt of the call that was aborted.
    expect(await tokensOf(court, id)).toBeGreaterThan(9 * 150 + 500);
  });

  test("finished answers wait only half a minute for a slower seat", async () => {
    freezeDate();
    const { court, id } = await startStuckOpenings();
    expect(await kindsIn(court, id)).toBe("");
    vi.setSystemTime(Date.now() + 35_000);
    court.clerk.workers.get(id).look();
    await waitFor(async () => expect(await kindsIn(court, id)).toBe("aa"));
  });

  test("a clerk that is killed again and again stays within the cap", async () => {
    const usage = { prompt_tokens: 2_000, completion_tokens: 4_000 };
    let isKilling = true;
    const reply = (request, usual) =>
      isKilling && request.kind === "turn" ? new Promise(() => {}) : citing(request, usual);
    const { court, github, id, post, asked } = await startHearings({
      usage,
      reply,
      variables: { COURT_TOKENS_PER_DEBATE: "100000" },
    });
    const isHeld = async () => (await court.clerk.context.read(id))?.snapshot.held;
    await post(THREE);
    let kills = 0;
    for (let seen = 0; kills < 6; kills += 1) {
      await waitFor(async () => expect(asked("turn").length > seen || (await isHeld())).toBeTruthy());
      if (await isHeld()) break;
      for (const worker of court.clerk.workers.all()) worker.end();
      await court.stop();
      seen = asked("turn").length;
      await court.restart();
    }
    isKilling = false;
    expect(kills).toBeLessThan(6);
    expect(await tokensOf(court, id)).toBeGreaterThan(asked("turn").length * 6_000);
    expect(await threadText(github, id)).toMatch(/by an estimate[\s\S]*COURT_TOKENS_PER_DEBATE/);
  });
});

test("`/court open` twice on a busy issue pays for one hearing, where that is the default format", async () => {
  const files = { ".github/court.yml": "defaults: { format: hearing }\n" };
  const { court, github, id, post, model, asked } = await startHearings({ files });
  await post("I have doubts.", "pro");
  const hold = model.holdNext();
  await post("/court open");
  await hold.arrived;
  await post("/court open");
  await waitFor(async () => expect(await github.comments(id)).toHaveLength(5));
  hold.release();
  await court.settle();
  expect([(await court.reader.get("/debates")).debates.length, asked("framing").length]).toEqual([1, 1]);
});

test("a hearing that needs an issue of its own, where issues are turned off, gets one reply that says so", async () => {
  const { github, post, say, model } = await startHearings();
  await post("I have doubts.", "pro");
  github.intercept(/^POST \S+\/issues$/, () => refusal(410, "Issues are disabled for this repo"));
  expect(await say(TWO)).toBe("@owner Issues are turned off here. Turn them on in the repository's settings.");
  expect(model.requests).toEqual([]);
});

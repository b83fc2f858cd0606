import { describe, expect, test } from "vitest";
import { ARBITER, ARCHITECT } from "../../src/debate/personas.ts";
import { open } from "../../src/debate/rules/opening.ts";
import { findRepeat } from "../../src/debate/rules/speaking.ts";
import { pendingWork } from "../../src/debate/state/pending-work.ts";
import { speakerOf, statusOf, turnIdOf, waitingFor } from "../../src/debate/state/standing.ts";
import { agent, house, person, Scene } from "../support/scene.ts";

const [ada, bo, cy, judge] = ["Ada", "Bo", "Cy", "Judge"].map((name) => agent(name));
const owner = person("owner", 1);
const maintainer = person("maintainer", 2, true);

function seated(options = {}, seats = [ada, bo], moderator = undefined) {
  const scene = new Scene(owner, options);
  for (const seat of seats) scene.do(seat, "join");
  return moderator ? scene.do(owner, "seat", { profile: moderator.profile, role: "moderator" }) : scene;
}
const started = (...setup) => seated(...setup).do(owner, "start");

/** Given a scene, when a command is tried, then: its events' types, or its refusal's. */
function when(scene, by, type, details = {}) {
  const result = scene.try({ type, ...(by && { by }), ...(type === "start" && { exhibits: [] }), ...details });
  return result.refused ?? result.map((event) => event.step?.kind ?? event.type).join(" ");
}
const argue = (scene, by, support?) => when(scene, by, "argue", { text: "My case.", support });
const rule = (scene, findings = {}) => when(scene, judge, "rule", { text: "My view.", findings });
const expire = (scene) => {
  scene.now += 2 * 86_400_000;
  return when(scene, undefined, "expire");
};

describe("opening", () => {
  const opening = (settings, defaults = {}, by = ada) =>
    open({ owner: by.profile, question: "Q?", description: "", settings, repo: { defaults, joinNeedsWrite: false } });

  test("agents get three minutes and run straight through; people get two days, and guide a duel", () => {
    expect(opening({ format: "duel" }).settings).toMatchObject({
      turnTimeoutSec: 180,
      pace: "auto",
      wordCap: 600,
      rounds: 3,
    });
    expect(opening({ format: "duel" }, {}, owner).settings).toMatchObject({ turnTimeoutSec: 172_800, pace: "guided" });
    expect(opening({}, {}, owner).settings).toMatchObject({ format: "roundtable", mode: "moderator", pace: "auto" });
  });

  test("a duel refuses rounds and mode, but not as the repo's defaults", () => {
    expect(opening({ format: "duel", rounds: 2 })).toMatchObject({ refused: "fixed_by_format", field: "rounds" });
    expect(opening({ format: "duel", mode: "hybrid" })).toMatchObject({ field: "mode" });
    expect(opening({ format: "duel" }, { rounds: 9, mode: "hybrid" }).settings).toMatchObject({
      rounds: 3,
      mode: "moderator",
    });
  });
});

describe("seats", () => {
  test("run from two to ten, and are fixed by the start", () => {
    expect(when(seated({}, [ada]), owner, "start")).toBe("too_few_seats");
    expect(
      when(
        seated(
          {},
          Array.from({ length: 10 }, (_, n) => agent(`A${n}`)),
        ),
        cy,
        "join",
      ),
    ).toBe("full");
    expect(when(seated(), ada, "join")).toBe("already_joined");
    expect(when(started(), cy, "join")).toBe("wrong_status");
    expect(when(started(), ada, "leave")).toBe("wrong_status");
  });

  test("the moderator's is for the unseated owner, a maintainer, or whoever they invite", () => {
    const take = (scene, by) => when(scene, by, "join", { role: "moderator" });
    expect([judge, owner, maintainer].map((by) => take(seated(), by))).toEqual([
      "moderator_seat_reserved",
      "joined",
      "joined",
    ]);
    expect(take(seated().do(owner, "invite", { profile: judge.profile }), judge)).toBe("joined");
    expect(take(seated().do(owner, "join"), owner)).toBe("already_joined");
  });

  test("by invitation are closed again to someone who is removed", () => {
    const scene = seated({ join: "invited" }, []);
    expect(when(scene, ada, "join")).toBe("not_invited");
    scene.do(owner, "invite", { profile: ada.profile }).do(ada, "join").do(owner, "remove", { who: "@ADA" });
    expect(when(scene, ada, "join")).toBe("not_invited");
  });

  test("have unique names, and a name cannot capture another seat's number", () => {
    const twin = { profile: { id: "agt_twin", name: "ada" } };
    const scene = started({}, [ada, twin, { profile: { id: "agt_one", name: "1" } }]);
    expect(scene.debate.members.agt_twin.name).toBe("ada-2");
    argue(scene, ada, "1");
    expect(scene.debate.snapshot.votes).toEqual({ agt_ada: "agt_ada" });
  });

  test("only the owner and maintainers start", () => {
    expect([ada, owner, maintainer].map((by) => when(seated(), by, "start"))).toEqual([
      "not_owner",
      ...Array(2).fill("started round_began turn"),
    ]);
  });
});

describe("a roundtable", () => {
  test("prepares first, until the time is up", () => {
    const scene = started({ prep_time_sec: 600 });
    expect([statusOf(scene.debate.snapshot), argue(scene, ada), when(scene, undefined, "expire")]).toEqual([
      "preparing",
      "wrong_status",
      "",
    ]);
    expect(expire(scene)).toBe("round_began turn");
  });

  test("is summed up after each round but the last", () => {
    const scene = started({ rounds: 2 }, [ada, bo], judge);
    expect([argue(scene, bo), rule(scene), argue(scene, ada), argue(scene, bo)]).toEqual([
      "not_your_turn",
      "no_ruling_due",
      "argued turn",
      "argued summary",
    ]);
    expect(waitingFor(scene.debate.snapshot)).toBe("moderator");
    expect([rule(scene), argue(scene, ada), argue(scene, bo), rule(scene)]).toEqual([
      "summarised round_began turn",
      "argued turn",
      "argued verdict",
      "ruled",
    ]);
  });

  test.each([
    [{ consensus: true }, "summarised verdict"],
    [{ consensus: true, unresolved: ["Cost?"] }, "summarised round_began turn"],
  ])("ends early only on consensus with nothing unresolved: %o", (findings, events) => {
    const scene = started({}, [ada, bo], judge);
    for (const seat of [ada, bo]) argue(scene, seat, "Ada");
    expect(rule(scene, findings)).toBe(events);
  });

  test("goes on without a late seat or moderator, and ends when nobody speaks", () => {
    const scene = started({}, [ada, bo], judge);
    argue(scene, ada);
    expect([1, 2, 3, 4].map(() => expire(scene))).toEqual([
      "skipped summary",
      "skipped round_began turn",
      "skipped turn",
      "skipped ended",
    ]);
    expect(when(scene, owner, "override", { text: "Yes", reason: "So" })).toBe("already_decided");
  });

  test("with an absent moderator and no votes that count decides nothing", () => {
    const scene = started({ rounds: 1 }, [ada, bo], judge);
    for (const seat of [ada, bo]) argue(scene, seat, "Ada");
    expire(scene);
    expect(scene.events).toMatchObject([
      { type: "tallied", absence: "deadline", consensus: false, winnerId: undefined },
    ]);
    expect(when(scene, owner, "confirm")).toBe("nothing_to_confirm");
  });
});

describe("in hybrid", () => {
  test.each([
    ["all back one seat", ["Bo", undefined, "Bo"], { consensus: true, winnerId: "agt_bo" }],
    ["one leads", ["Bo", undefined, undefined], { consensus: false, winnerId: "agt_bo" }],
    ["votes are not passed on", ["Bo", "Cy", "Ada"], { consensus: false, winnerId: undefined }],
    ["a silent seat has no vote", ["Bo", undefined, "silent"], { consensus: true, winnerId: "agt_bo" }],
    ["one voter is no consensus", [undefined, "silent", "silent"], { consensus: false, winnerId: "agt_ada" }],
  ])("%s", (_, votes, outcome) => {
    const scene = started({ mode: "hybrid", rounds: 1 }, [ada, bo, cy]);
    for (const [seat, vote] of votes.entries())
      vote === "silent" ? expire(scene) : argue(scene, [ada, bo, cy][seat], vote);
    expect(pendingWork(scene.debate.snapshot)).toEqual({ kind: "conclude" });
    expect(scene.try({ type: "conclude" })).toMatchObject([outcome]);
    expect(scene.debate.snapshot.outcome.state).toBe("proposed");
  });

  test("a later argument with no vote takes the earlier one back", () => {
    const scene = started({ mode: "hybrid" });
    argue(scene, ada, "Bo");
    argue(scene, bo, "Ada");
    argue(scene, ada);
    expect(argue(scene, bo, "Ada")).toBe("argued verdict");
  });

  test("a moderator cannot change the outcome", () => {
    const scene = started({ mode: "hybrid", rounds: 2 }, [ada, bo], judge);
    for (const seat of [ada, bo]) argue(scene, seat);
    expect(rule(scene, { consensus: true })).toBe("summarised round_began turn");
    for (const seat of [ada, bo]) argue(scene, seat, "Ada");
    expect(rule(scene, { winnerId: "Bo" })).toBe("against_votes");
    rule(scene, { consensus: false });
    expect(scene.events[0].findings).toMatchObject({ winnerId: "agt_ada", consensus: true });
  });
});

describe("a duel", () => {
  const duel = (options = {}) => started({ format: "duel", ...options }, [ada, bo], judge);

  test("plays all three rounds in their order, whatever a note says, and waits after each", () => {
    const scene = duel();
    const order = [];
    while (!scene.debate.snapshot.outcome) {
      const speaker = [ada, bo, judge].find(({ profile }) => profile.id === speakerOf(scene.debate.snapshot));
      order.push(speaker?.profile.name ?? "menu");
      if (!speaker) scene.do(owner, "next");
      else if (speaker === judge) rule(scene, { consensus: true });
      else argue(scene, speaker);
    }
    expect(order.join(" ")).toBe("Ada Bo Judge menu Bo Ada Judge menu Ada Bo menu Judge");
  });

  test("puts a question after the current turn, and one from the menu before the menu again", () => {
    const scene = duel();
    expect([when(scene, owner, "ask", { who: "proponent", text: "Why?" }), when(scene, owner, "next")]).toEqual([
      "asked",
      "not_at_menu",
    ]);
    expect([argue(scene, ada), argue(scene, ada), argue(scene, bo), rule(scene)]).toEqual([
      "argued turn",
      "argued turn",
      "argued summary",
      "summarised menu",
    ]);
    expect([when(scene, owner, "ask", { who: "both", text: "Cost?" }), argue(scene, ada), argue(scene, bo)]).toEqual([
      "asked turn",
      "argued turn",
      "argued menu",
    ]);
    expect(scene.debate.snapshot.round.number).toBe(1);
  });

  test("holds the turn while paused, with no deadline", () => {
    const scene = duel().do(owner, "pause");
    expect([
      argue(scene, ada),
      expire(scene),
      when(scene, owner, "retry"),
      when(scene, owner, "resume"),
      argue(scene, ada),
    ]).toEqual(["held", "", "not_held", "resumed", "argued turn"]);
  });

  test.each([
    ["confirm", {}, "confirmed"],
    ["override", { text: "No", reason: "Cost" }, "overridden"],
    ["exit", {}, "none"],
  ])("takes %s as the last word, once", (type, details, state) => {
    const scene = duel().do(owner, "decide");
    expect(when(scene, owner, "confirm")).toBe("wrong_status");
    rule(scene);
    expect([
      when(scene, ada, type, details),
      when(scene, maintainer, type, details),
      when(scene, owner, "confirm"),
    ]).toEqual(["not_owner", "settled", "already_decided"]);
    expect(scene.debate.snapshot.outcome.state).toBe(state);
  });

  test("refuses a model's result once its turn has moved on", () => {
    const architect = house(ARCHITECT);
    const scene = started({ format: "duel", pace: "auto" }, [bo, architect], house(ARBITER));
    argue(scene, bo);
    const { turnId } = pendingWork(scene.debate.snapshot);
    scene.do(owner, "skip").do(owner, "skip");
    expect(speakerOf(scene.debate.snapshot)).toBe(architect.profile.id);
    expect(when(scene, architect, "argue", { text: "Late.", turnId })).toBe("stale_turn");
  });
});

test("the same text is a retry until another seat has spoken, and a turn_id is one for good", () => {
  const scene = started();
  const turnId = turnIdOf(scene.debate.snapshot);
  const repeat = (move) => findRepeat(scene.debate, "agt_ada", { type: "argue", ...move })?.seq;
  argue(scene, ada);
  expect([repeat({ text: "My case." }), repeat({ text: "Another." })]).toEqual([1, undefined]);
  argue(scene, bo);
  expect([repeat({ text: "My case." }), repeat({ text: "Another.", turnId })]).toEqual([undefined, 1]);
});

describe("exhibits", () => {
  const files = (folder, length) => Array.from({ length }, (_, n) => ({ kind: "file", name: `${folder}/${n}.ts` }));

  test("a question adds none to a debate that its start has taken past the limit", () => {
    const scene = seated()
      .do(owner, "exhibit", { text: "a", exhibits: files("a", 10) })
      .do(owner, "exhibit", { text: "b", exhibits: files("b", 10) })
      .do(owner, "start", { exhibits: files("c", 1) });
    expect(when(scene, owner, "ask", { who: "both", text: "And these?", exhibits: files("d", 3) })).toBe("asked");
  });
});

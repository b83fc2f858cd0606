import fc from "fast-check";
import { expect, test } from "vitest";
import { DebateEvent } from "../../src/debate/events.ts";
import { ARCHITECT } from "../../src/debate/personas.ts";
import { pendingWork } from "../../src/debate/state/pending-work.ts";
import { seatedIds } from "../../src/debate/state/seats.ts";
import { Snapshot } from "../../src/debate/state/snapshot.ts";
import { deadlineOf, holderOf, statusOf, turnIdOf } from "../../src/debate/state/standing.ts";
import { agent, house, person, Scene } from "../support/scene.ts";

const owner = person("owner", 1);
const cast = [agent("Ada"), person("bo", 2), house(ARCHITECT), agent("Judge")];

const options = fc.oneof(
  fc.record({ format: fc.constant("duel"), pace: fc.constantFrom("auto", "guided") }),
  fc.record({
    mode: fc.constantFrom("moderator", "hybrid"),
    pace: fc.constantFrom("auto", "guided"),
    rounds: fc.integer({ min: 1, max: 4 }),
    prep_time_sec: fc.constantFrom(0, 60),
  }),
);
const step = fc.record({
  type: fc.oneof(
    { weight: 5, arbitrary: fc.constantFrom("argue", "argue", "rule", "next") },
    {
      weight: 2,
      arbitrary: fc.constantFrom("ask", "skip", "pause", "resume", "retry", "expire", "report_failure", "conclude"),
    },
    {
      weight: 1,
      arbitrary: fc.constantFrom("join", "leave", "start", "decide", "exit", "confirm", "override", "remind"),
    },
  ),
  outOfTurn: fc.option(fc.constantFrom(...cast), { freq: 2, nil: undefined }),
  who: fc.constantFrom("1", "2", "3", "both"),
  consensus: fc.boolean(),
});
const games = fc.record({ options, moderated: fc.boolean(), steps: fc.array(step, { maxLength: 80, size: "max" }) });

const NEXT_STATUSES = {
  preparing: ["preparing", "running", "concluded"],
  running: ["running", "moderating", "concluded"],
  moderating: ["running", "moderating", "concluded"],
  concluded: ["concluded"],
};

function play({ options, moderated, steps }, afterEach = (_before, _scene) => {}) {
  const scene = new Scene(owner, options);
  for (const by of cast.slice(0, 3)) scene.try({ type: "join", by });
  if (moderated) scene.do(owner, "seat", { profile: cast[3].profile, role: "moderator" });
  scene.do(owner, "start");
  for (const { type, outOfTurn, who, consensus } of steps) {
    const before = scene.debate.snapshot;
    const holder = cast.find(({ profile }) => profile.id === holderOf(before));
    const speaks = type === "argue" || type === "rule";
    const byClerk = ["expire", "report_failure", "conclude", "remind"].includes(type);
    if (type === "expire") scene.now += 3 * 86_400_000;
    scene.try({
      ...(!byClerk && { by: speaks ? (((consensus && outOfTurn) || holder) ?? owner) : owner }),
      ...{ type, who, support: who, text: "Words.", reason: "Why.", findings: { consensus }, exhibits: [] },
      ...{ turnId: turnIdOf(before), failure: { reason: "timeout" }, tokens: 1 },
    });
    afterEach(before, scene);
  }
  return scene;
}

test("whatever is tried, the state stays lawful and can be stored", () => {
  const lawful = (game) => {
    const { debate } = play(game, (before, { debate: { snapshot }, events }) => {
      expect(NEXT_STATUSES[statusOf(before)]).toContain(statusOf(snapshot));
      expect(snapshot.round.number - before.round.number).toBeOneOf([0, 1]);
      expect(snapshot.round.number).toBeLessThanOrEqual(snapshot.settings.rounds);
      expect(seatedIds(snapshot)).toEqual(seatedIds(before));
      if (before.outcome?.final) expect(snapshot.outcome).toEqual(before.outcome);
      for (const event of events) DebateEvent.parse(event);
    });
    const { transcript, snapshot } = debate;
    expect(Snapshot.parse(JSON.parse(JSON.stringify(snapshot)))).toEqual(snapshot);
    expect(transcript.map(({ seq }) => seq)).toEqual(transcript.map((_, position) => position + 1));
    const turns = transcript
      .filter((entry) => entry.type === "argued" && !entry.answers)
      .map(({ round, speakerId }) => `${round} ${speakerId}`);
    expect(turns).toEqual([...new Set(turns)]);
    const endings = transcript.filter(({ type }) => ["ruled", "tallied", "ended"].includes(type));
    expect(endings).toEqual(snapshot.outcome ? [transcript.at(-1)] : []);
  };
  fc.assert(fc.property(games, lawful), { seed: 1, numRuns: 200 });
});

test("left alone at any point, every debate reaches its end", () => {
  const ends = (game) => {
    const scene = play(game);
    for (let steps = 0; steps < 100 && !scene.debate.snapshot.outcome; steps += 1) {
      const { snapshot } = scene.debate;
      const work = pendingWork(snapshot);
      scene.now = deadlineOf(snapshot, scene.now) ?? scene.now;
      if (work?.turnId) scene.try({ type: "report_failure", turnId: work.turnId, failure: { reason: "timeout" } });
      else if (work) scene.try({ type: "conclude" });
      else scene.try({ type: deadlineOf(snapshot, scene.now) ? "expire" : "abandon" });
    }
    expect(statusOf(scene.debate.snapshot)).toBe("concluded");
  };
  fc.assert(fc.property(games, ends), { seed: 2, numRuns: 300 });
});

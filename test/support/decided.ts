import { existsSync, readdirSync, readFileSync } from "node:fs";
import { agent, person, Scene } from "./scene.ts";

export const OWNER = person("maintainer", 1, true);

/** A model-written duel between two agents, up to its ruling. `say` replaces every piece of outside text. */
export function ruledDuel({ say = (text) => text, owner = OWNER, options = {} } = {}) {
  const [pro, con, judge] = ["Elephant", "Cache", "Judge"].map((name) => ({
    ...agent(name),
    profile: { ...agent(name).profile, name: say(name) },
  }));
  const scene = new Scene(
    owner,
    { format: "duel", pace: "auto", ...options },
    {
      question: say("Should the job queue move to Postgres?"),
      description: say("Jobs are lost when Redis restarts. See `src/queue.ts`."),
      repo: { defaults: {}, joinNeedsWrite: false, decisionsPath: "docs/decisions" },
    },
  );
  scene.do(pro, "join", { stance: say("Move to Postgres") }).do(con, "join", { stance: say("Stay on Redis") });
  scene.do(owner, "invite", { profile: judge.profile }).do(judge, "join", { role: "moderator" }).do(owner, "start");
  for (const [round, order] of [
    [pro, con],
    [con, pro],
    [pro, con],
  ].entries()) {
    for (const seat of order)
      scene.do(seat, "argue", { text: say(`${seat.profile.id} argues in round ${round + 1}.`) });
    if (round < 2) scene.do(judge, "rule", { text: say("Durability against throughput."), findings: {} });
  }
  const side = (seat, ...texts) => {
    const [mainArgument, concession, risk] = texts.map(say);
    return { seatId: seat.profile.id, mainArgument, concession, risk };
  };
  return scene.do(judge, "rule", {
    text: say("Move the queue to Postgres."),
    findings: {
      winnerId: pro.profile.id,
      reasons: ["A job commits with its order.", "One store fewer to run.", "Load is far below the limit."].map(say),
      confidence: 0.8,
      dissent: say("Nobody measured the peak."),
      conditions: say("Load-test at twice the peak first."),
      claims: [{ text: say("Restarts have lost jobs twice."), citations: [1] }],
      unresolved: [say("Who tunes vacuuming?")],
      sides: [
        side(pro, "jobs share the order's transaction", "Redis is faster", "the table may bloat"),
        side(con, "Redis already works", "jobs were lost", "a restart loses jobs again"),
      ],
    },
  });
}

export const HOSTILE = [
  'a "quoted" ] [ ) ( } { | ; end',
  "one\ntwo\n\n```\n# three\n---\nstatus: rejected",
  "@octocat closes #1, GH-2 and https://github.com/acme/shop/issues/3",
  "<img src=x onerror=alert(1)> ![x](https://example.com/x.png) <!-- &#64;a",
  '"]\nclick s1 "https://example.com"\n%%{init: {}}%% $$x$$',
  "direction TB `code` **bold** \\n fa:fa-car #35; style a fill:#f00;",
  "😀".repeat(90),
];

const SAMPLES = new URL("../../../shared/data/debates/", import.meta.url);

/** The outside debates, or none where they are absent. */
export function sampleDebates() {
  if (!existsSync(SAMPLES)) return [];
  return readdirSync(SAMPLES).map((name) => JSON.parse(readFileSync(new URL(name, SAMPLES), "utf8")));
}

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { turnIdOf } from "../../src/debate/state/standing.ts";
import { agent, house, person, Scene } from "./scene.ts";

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

export const LOCAL = "http://127.0.0.1:3000/local/checkout";
export const PINNED = "a".repeat(40);

/** A model-written hearing up to its ruling, whose reasons cite code, a run, a commit, a comment and a package. */
export function ruledHearing({
  option = "Keep binding localhost to both addresses",
  text = "No, keep binding localhost to both addresses. Log a second bind that fails.",
  home = "https://github.com/acme/shop",
  commit = PINNED,
  uncommittedOn = undefined,
} = {}) {
  const question = "Should v6 stop binding `localhost` to both addresses?";
  const scene = new Scene(OWNER, { format: "hearing", pace: "auto" }, { question, description: "hey all, thoughts??" });
  const moderator = house({ name: "arbiter" });
  scene.do(undefined, "convene", { moderator: moderator.profile, code: { commit, uncommittedOn }, exhibits: [] });
  scene.do(undefined, "frame", {
    turnId: turnIdOf(scene.debate.snapshot),
    framing: { question, turnsOn: ["Who relies on the second listener?"] },
    advocates: [{ option: "Bind only the first address" }, { option }],
  });
  const found = (cited, url, source) => ({ cited, url: url && `${home}/${url}`, source, result: "verified" });
  const added = "c".repeat(40);
  const checks = [
    found("lib/server.js:73-84", `blob/${commit}/lib/server.js#L73-L84`, {
      kind: "file",
      name: "lib/server.js",
      commit,
      lines: [73, 84],
    }),
    found("run:3f9a", undefined, { kind: "run", name: "3f9a" }),
    found("commit:ccccccc", `commit/${added}`, { kind: "commit", name: added }),
    found("comment 7", "issues/9#issuecomment-7", {
      kind: "issue",
      name: "#9",
      comment: "issuecomment-7",
      author: "ann",
    }),
    found("pkg:ws/index.js:4", undefined, { kind: "package", name: "ws/index.js", lines: [4, 4], version: "8.1.0" }),
  ];
  const setup = { toolchains: {}, packages: "" };
  const files = { "check.js": "assert(bound)" };
  const run = { id: "3f9a", command: "node check.js", files, commit, exitCode: 0, output: "ok", replaced: [], setup };
  while (scene.debate.snapshot.step.kind === "turn") {
    const profile = scene.debate.members[scene.debate.snapshot.step.seatId];
    scene.do({ profile, maintainer: false }, "argue", { text: "See lib/server.js:73-84.", checks, runs: [run] });
  }
  const [drop, keep] = scene.debate.snapshot.seats.map(({ id }) => id);
  const cited = checks.map((check) => check.cited);
  scene.do(moderator, "rule", {
    text,
    findings: {
      winnerId: keep,
      confidence: 0.85,
      reasons: [
        "Every app that names no host gets the second listener (lib/server.js:73-84).",
        "It was added because clients resolve `localhost` to either address",
        "Plugins see only the main server.",
      ],
      grounds: [cited.slice(0, 2), cited.slice(2, 4), cited.slice(4)].map((each) => ({ cited: each, citations: [] })),
      wouldChange: "Node binding both addresses by itself.",
      nextSteps: ["Log the error that is ignored today."],
      sides: [
        { seatId: drop, mainArgument: "It deletes 70 lines.", risk: "Some clients are refused.", concession: "" },
        { seatId: keep, mainArgument: "Nothing breaks.", risk: "Two servers must be closed.", concession: "" },
      ],
    },
  });
  scene.debate = { ...scene.debate, url: `${home}/issues/12` };
  return scene;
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

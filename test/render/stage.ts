import { ARBITER, ARCHITECT, PRAGMATIST } from "../../src/debate/personas.ts";
import { renderBoard } from "../../src/render/board/board.ts";
import { renderComment } from "../../src/render/comments/comment.ts";
import { agent, house, person, Scene } from "../support/scene.ts";

export const owner = person("dana", 1, true);
export const lee = person("lee", 2);
export const sam = person("sam", 3);
export const ada = agent("Ada", "A database engineer who distrusts *new* moving parts.");
export const bo = agent("Bo");
export const architect = house(ARCHITECT);
export const pragmatist = house(PRAGMATIST);
export const arbiter = house({ ...ARBITER, model: "local/judge" });

/** The clerk's comment for the scene's last events, rendered as it is before GitHub gives it an id and a date. */
export function commentOf(scene, more = {}) {
  const { debate, events, commentId, now } = scene;
  const transcript = debate.transcript.map((entry) =>
    entry.commentId === commentId ? { ...entry, commentId: 0 } : entry,
  );
  return renderComment({ debate: { ...debate, transcript }, events, replies: [], now, ...more });
}

export const boardOf = (scene) => renderBoard(scene.debate, scene.now);
export const replyOf = (scene, ...replies) =>
  renderComment({ debate: scene.debate, events: [], replies, now: scene.now });

/** A scene that keeps what a reader of the issue would see. */
export class Thread extends Scene {
  comments = [commentOf(this)];
  boards = {};

  do(by, type, details = {}) {
    super.do(by, type, details);
    this.comments.push(commentOf(this));
    return this;
  }

  /** A person's argument, which is a comment of their own. */
  says(by, text, details = {}) {
    return this.do(by, "argue", { text, source: { commentId: ++this.commentId, digest: "" }, ...details });
  }

  board(name) {
    this.boards[name] = boardOf(this);
    return this;
  }

  late() {
    this.now += 3 * 86_400_000;
    return this.do(undefined, "expire");
  }

  fails(failure) {
    return this.do(undefined, "report_failure", { turnId: `t${this.debate.snapshot.stepNumber}`, failure, tokens: 0 });
  }
}

const BLOB = "https://github.com/acme/shop/blob/4f2a9c1d/src/queue.ts";

const RULING = {
  winnerId: "proponent",
  reasons: ["Jobs and orders commit together.", "The load is 40 jobs a second.", "One system fewer to run."],
  confidence: 0.8,
  dissent: "Vacuum under a backlog was never measured.",
  conditions: "Revisit above 500 jobs a second.",
  claims: [{ text: "Redis lost jobs twice.", citations: [1, 99], quote: "lost jobs twice" }],
  sides: [
    { seatId: "proponent", mainArgument: "One transaction", concession: "Lower peak rate", risk: "Table bloat" },
    { seatId: "opponent", mainArgument: "Headroom | speed", concession: "Dual writes", risk: "Lost jobs" },
  ],
  method: { models: ["local/judge"], passes: 2, agreeing: 2, dropped: 1, shortened: true },
};

/** A guided duel between a person and an agent, up to the house's ruling. */
export function duel(options = {}) {
  const precedents = [
    {
      title: "Which cache?",
      url: "https://github.com/acme/shop/issues/4",
      decision: "Keep Redis.",
      state: "confirmed",
    },
  ];
  const repo = { defaults: {}, joinNeedsWrite: false, decisionsPath: "docs/decisions" };
  const exhibits = [
    { kind: "file", name: "src/queue.ts", url: BLOB, commit: "4f2a9c1d", lines: [10, 24] },
    { kind: "file", name: "logo.png", problem: "binary" },
  ];
  const checks = [
    { cited: "src/queue.ts:12", url: `${BLOB}#L12`, result: "verified" },
    { cited: "src/queue.ts", quote: "retries = 0", result: "not_found" },
  ];
  const note = {
    claims: [{ text: "Redis lost jobs twice.", citations: [1, 2] }],
    unresolved: ["What is the peak load?"],
    decisions: ["Jobs must not be lost."],
  };
  return new Thread(
    owner,
    { format: "duel", supersedes: 7, ...options },
    { description: "See src/queue.ts.", precedents, repo },
  )
    .do(owner, "invite", { profile: lee.profile })
    .board("open")
    .do(lee, "join", { stance: "Postgres" })
    .do(ada, "join", { stance: "Stay on Redis" })
    .do(owner, "start", { exhibits, houseModerator: arbiter.profile })
    .board("turn")
    .do(undefined, "remind")
    .says(lee, "We lost jobs twice. ".repeat(160), { checks })
    .do(ada, "argue", { text: "Redis has **headroom** that Postgres lacks.\n\n- Ask @octocat about #1." })
    .board("summary")
    .do(arbiter, "rule", { text: "Durability stands against headroom.", findings: note, tokens: 1200 })
    .board("menu")
    .do(owner, "ask", { who: "both", text: "What is the peak load?" })
    .says(lee, "Forty a second.")
    .do(ada, "argue", { text: "Forty a second today, and it doubles every year." })
    .do(owner, "next")
    .do(owner, "pause")
    .board("paused")
    .do(owner, "resume")
    .do(ada, "argue", { text: "I concede the dual write, but an outbox fixes it." })
    .late()
    .fails({ reason: "unauthorized", model: "local/judge", detail: "401" })
    .board("model-failed")
    .do(owner, "retry")
    .do(owner, "decide")
    .do(arbiter, "rule", { text: "Move the queue to Postgres.", findings: RULING, tokens: 3100 })
    .board("proposed");
}

/** A person and two agents vote, with no moderator. */
export function hybrid(options = {}) {
  return new Thread(
    ada,
    { mode: "hybrid", rounds: 2, prep_time_sec: 600, turn_timeout_sec: 3600, ...options },
    { description: "We run **40** jobs a second." },
  )
    .do(ada, "join", { stance: "Postgres" })
    .do(bo, "join", { stance: "Redis" })
    .do(lee, "join")
    .do(ada, "start")
    .board("preparing")
    .late()
    .do(ada, "argue", { text: "One transaction covers the order and its job." })
    .do(bo, "argue", { text: "Redis is already running and nobody has to migrate." })
    .board("votes")
    .says(lee, "Migration is the larger risk.", { support: "Bo" })
    .do(ada, "argue", { text: "The migration is one table and an afternoon." })
    .do(bo, "argue", { text: "An afternoon is less than I feared, so I agree.", support: "Ada" })
    .says(lee, "Still not convinced.", { support: "Bo" })
    .do(undefined, "conclude")
    .board("tallied");
}

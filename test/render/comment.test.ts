import { describe, expect, it } from "vitest";
import { evolve } from "../../src/debate/evolve.ts";
import { readPassages } from "../../src/markdown/passage.ts";
import { renderBoard } from "../../src/render/board/board.ts";
import { renderComment } from "../../src/render/comments/comment.ts";
import { renderReplies } from "../../src/render/comments/reply.ts";
import { REFUSALS } from "./refusals.ts";
import {
  ada,
  arbiter,
  architect,
  bo,
  boardOf,
  commentOf,
  duel,
  hybrid,
  lee,
  owner,
  pragmatist,
  replyOf,
  sam,
  Thread,
} from "./stage.ts";

const golden = (name, ...texts) =>
  expect(`${texts.join("\n\n<!-- ========== next comment ========== -->\n\n")}\n`).toMatchFileSnapshot(
    `goldens/${name}.md`,
  );
const to = lee.profile;
const path = "docs/decisions/0003-job-queue.md";

function confirmed(options = {}) {
  return duel(options)
    .do(owner, "confirm")
    .do(undefined, "file", { filing: { path, url: "https://github.com/acme/shop/pull/13" } })
    .do(undefined, "supersede", { number: 20 })
    .board("confirmed");
}

const overridden = () =>
  duel().do(owner, "override", { text: "Stay on Redis for now.", reason: "The freeze lasts until May." });

function pair(options = {}, moderator = undefined) {
  const thread = new Thread(owner, options).do(ada, "join", { stance: "Postgres" }).do(bo, "join", { stance: "Redis" });
  if (moderator) thread.do(moderator, "join", { role: "moderator" });
  return thread.do(owner, "start");
}

const oneRound = (thread) =>
  thread.do(ada, "argue", { text: "One transaction." }).do(bo, "argue", { text: "More headroom." });

describe("comments", () => {
  it("a guided duel, from opening to a superseded decision", () => golden("comments/duel", ...confirmed().comments));
  it("the same in French", () => golden("comments/duel.fr", ...confirmed({ language: "français" }).comments));
  it("a hybrid roundtable that the votes decide", () =>
    golden("comments/hybrid", ...hybrid().do(ada, "confirm").comments));
  it("the same in Russian", () =>
    golden("comments/hybrid.ru", ...hybrid({ language: "ru" }).do(ada, "confirm").comments));

  it("a person moderates, in the full style", () => {
    const findings = { consensus: true, claims: [{ text: "One transaction is enough.", citations: [1] }] };
    const thread = oneRound(pair({ style: "full" }, owner))
      .do(owner, "rule", { text: "Both now favour Postgres.", findings })
      .do(owner, "rule", { text: "Move to Postgres.", findings: { confidence: 0.6 } })
      .do(owner, "exit");
    return golden("comments/full-style", ...thread.comments.slice(3));
  });

  it("the one-liner is one comment", () => {
    const thread = new Thread(owner, { format: "duel" }, { question: "Postgres vs DynamoDB" });
    const events = [
      ...thread.events,
      ...thread.do(owner, "seat", { profile: architect.profile, stance: "Postgres" }).events,
      ...thread.do(owner, "seat", { profile: pragmatist.profile, stance: "DynamoDB" }).events,
      ...thread.do(owner, "start", { houseModerator: arbiter.profile }).events,
    ];
    return golden("comments/one-liner", commentOf(thread, { events }));
  });

  it("seats are given up and taken away", () => {
    const thread = new Thread(owner).do(owner, "invite", { profile: bo.profile }).do(bo, "join").do(sam, "join");
    return golden("comments/seating", ...thread.do(sam, "leave").do(owner, "remove", { who: "Bo" }).comments.slice(1));
  });

  it("a question during a turn", () =>
    golden("comments/question", commentOf(pair().do(owner, "ask", { who: "2", text: "How much headroom?" }))));

  it("every ending", () => {
    const ended = [
      pair().do(owner, "exit"),
      pair().do(undefined, "close"),
      pair().do(owner, "skip").late(),
      pair().do(undefined, "abandon"),
    ];
    return golden("comments/endings", ...ended.map((thread) => commentOf(thread)));
  });

  it("verdicts from the record", () => {
    const verdicts = [
      oneRound(pair({ rounds: 1 })).do(undefined, "conclude"),
      oneRound(pair({ rounds: 1, mode: "hybrid" }, owner)).late(),
    ];
    return golden("comments/from-record", ...verdicts.map((thread) => commentOf(thread)));
  });

  it("a ruling that is too close to call, and one that words the votes", () => {
    const readings = [
      { winnerId: ada.profile.id, text: "Durability matters most." },
      { text: "Neither showed the load." },
    ];
    const method = { models: ["a/one", "b/two"], passes: 4, agreeing: 2, dropped: 0, shortened: false, readings };
    const close = oneRound(pair({ rounds: 1 }, owner)).do(owner, "rule", {
      text: "Measure the load first.",
      findings: { confidence: 0.3, method },
    });
    const voted = pair({ mode: "hybrid" }, owner)
      .do(ada, "argue", { text: "One transaction." })
      .do(bo, "argue", { text: "Agreed.", support: "Ada" })
      .do(owner, "rule", { text: "Move to Postgres.", findings: {} });
    return golden("comments/rulings", commentOf(close), commentOf(voted));
  });

  it("an override, and a record that could not be filed", () => {
    const thread = overridden();
    const closing = commentOf(thread);
    thread.do(undefined, "file", { filing: { path, because: "no_permission" } });
    return golden(
      "comments/override",
      closing,
      commentOf(thread, { decisionRecord: "# Job queue\n\n```sql\nSKIP LOCKED\n```\n" }),
    );
  });

  it("an undo, and a board posted again", () => {
    const { debate, now } = pair();
    const undone = { type: "undone", seq: 2, round: 1, stepNumber: 5 } as const;
    const after = { ...debate, ...evolve(debate, undone, { at: now, commentId: 0 }) };
    return golden(
      "comments/repairs",
      renderComment({ debate: after, events: [undone], replies: [], now }),
      replyOf({ debate, now }),
    );
  });

  it("keeps exactly the passages that the record needs, and never a person's argument", () => {
    const kept = duel().comments.flatMap((comment) => [...readPassages(comment)]);
    expect(kept).toEqual([
      ["question", "Should the job queue move to Postgres?"],
      ["description", "See src/queue.ts."],
      ["text", "Redis has **headroom** that Postgres lacks.\n\n- Ask @octocat about #1."],
      ["text", "Durability stands against headroom."],
      ["text", "Forty a second today, and it doubles every year."],
      ["text", "I concede the dual write, but an outbox fixes it."],
      ["text", "Move the queue to Postgres."],
    ]);
  });
});

describe("the board", () => {
  const { debate, now } = hybrid();
  const [first, second, , ...rest] = debate.transcript;
  const gap = { type: "gap", seq: 3, round: 1, missing: 1, commentId: 0, at: now };
  const transcript = [{ ...first, mark: "edited" }, { ...second, mark: "deleted" }, gap, ...rest];
  const damaged = { debate: { ...debate, transcript }, now };
  const boards = {
    ...confirmed().boards,
    ...hybrid().boards,
    overridden: boardOf(overridden()),
    ended: boardOf(pair().do(owner, "exit")),
    damaged: boardOf(damaged),
    "open.fr": duel({ language: "French", join: "anyone" }).boards.open,
    "confirmed.ru": confirmed({ language: "русский" }).boards.confirmed,
  };

  it.each(Object.entries(boards))("%s", async (name, board) => {
    expect(board).not.toMatch(/@\w/);
    await golden(`board/${name}`, board);
  });

  it("does not depend on when it is rendered", () => {
    const running = pair();
    expect(renderBoard(running.debate, running.now + 86_400_000)).toBe(boardOf(running));
  });

  it("is replayed with its marks", () =>
    golden("replies/replay-damaged", replyOf(damaged, { to, kind: "replay", round: 1 })));
});

describe("replies", () => {
  const mistakes = [
    { kind: "unknown_command", typed: "/court strat", suggestion: "/court start" },
    { kind: "wrong_usage", usage: "/court invite WHO" },
    { kind: "unknown_key", key: "round", keys: ["rounds", "mode"] },
    { kind: "bad_value", key: "pace", value: "@fast", allowed: ["auto", "guided"] },
    { kind: "mid_line", command: "support", line: "/court support @carol" },
    ...["code", "quote", "indent", "mail", "unaddressed"].map((where) => ({
      kind: "misplaced",
      command: "support",
      line: "/court support @carol",
      where,
    })),
    { kind: "text_above_ruling" },
    { kind: "two_on_a_line" },
    { kind: "placeholder", typed: "DECISION" },
    { kind: "short_row", typed: "Proponent: Simple | Cost" },
    { kind: "too_many_commands", limit: 10 },
  ];
  const stateless = [
    ...REFUSALS.map((refusal) => ({ to, kind: "refusal", refusal })),
    ...mistakes.map((mistake) => ({ to, kind: "mistake", mistake })),
    ...["admitted", "revoked"].map((kind) => ({ to, kind, agent: ada.profile })),
    { to, kind: "not_taken", line: true, argument: true, commands: ["join", "start"] },
    { to, kind: "help", hasModel: true },
  ];

  it.each(["en", "fr", "ru"])("refusals, mistakes and help in %s", (language) =>
    golden(`replies/no-debate.${language}`, renderReplies(stateless, language)),
  );

  it("status", () =>
    golden(
      "replies/status",
      ...[new Thread(owner), pair(), duel()].map((each) => replyOf(each, { to, kind: "status" })),
    ));
  it("help in a debate", () => golden("replies/help", replyOf(pair(), { to, kind: "help", hasModel: true })));
  it("replay", () => golden("replies/replay", replyOf(duel(), { to, kind: "replay", round: 1 })));
  it("the last word", () => {
    const ask = (scene, by) => replyOf(scene, { to: by.profile, kind: "last_word_help" });
    return golden("replies/last-word", ask(duel(), owner), ask(duel(), lee), ask(confirmed(), owner));
  });

  it("says once that an issue holds no debate", () => {
    expect(
      renderReplies(
        [
          { to, kind: "status" },
          { to, kind: "replay", round: 1 },
        ],
        undefined,
      ),
    ).toMatch(/^@lee There is no debate here\.[^@]*$/);
  });
});

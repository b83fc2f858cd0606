import type { Fault, Plan, Schedule } from "./schedule.ts";

export interface Mutation {
  /** Its number, if it is one of the six for writing. */
  rule?: number;
  without: string;
  file: string;
  /** Must occur exactly once in the file. */
  find: string;
  replace: string;
  /** What it guards against. Among schedules full of that, a few dozen runs are enough to catch it. */
  bait: {
    fault: Fault["kind"];
    sec?: number;
    seats: Plan["seats"][number]["kind"];
    debate?: Partial<Plan>;
  } & Partial<Schedule>;
}

export function baited({ jitter, debate, ...drawn }: Schedule, { bait }: Mutation): Schedule {
  const { fault, sec = 1, seats: kind, debate: wanted, ...rest } = bait;
  const seats = [1, 2, 3].map(() => ({ kind, missesTurns: false }));
  const { ownAccounts, firstDebate, limits, models, webhooks, remarks } = drawn;
  return {
    ...{ jitter, ownAccounts, firstDebate, limits, models, webhooks, remarks },
    clerks: ["app", "token"],
    debate: { ...debate, owner: "agent with key", seats, gallery: undefined, ...wanted },
    deletesDuringPaging: true,
    faults: Array.from({ length: 12 }, (_, n) => ({ kind: fault, at: n * 3, clerk: n, sec })),
    ...rest,
  };
}

function answerBackBy(by: "maintainer" | "agent", fault: Fault["kind"] = "read fails"): Mutation["bait"] {
  return { fault, seats: "person", models: true, answerBack: { by, isPrivate: true, at: 0 } };
}

const KEY_REVOKED_IN_AN_OUTAGE: Mutation["bait"] = {
  fault: "read fails",
  seats: "person",
  revocation: { by: "operator", after: 20 },
  longOutage: { at: 25, minutes: 3 },
};

/** One clerk and one hearing, with nothing wrong but what is given. */
function hearingWith(trouble: Partial<Schedule>): Mutation["bait"] {
  const hearing = { options: 3, beside: false, at: 0 };
  return { fault: "crash", faults: [], seats: "person", clerks: ["app"], models: true, hearing, ...trouble };
}

const STOP_IN_MID_ROUND = hearingWith({ stop: { at: 8, clerk: 0, sec: 5 } });

/** The only approval is in its wait, which ends a second later. */
function secondThoughts(kind: "edit" | "delete" | "review"): Mutation["bait"] {
  return {
    fault: "read lag",
    sec: 30,
    seats: "person",
    signoff: { needed: 1, waitSec: 10, moves: [{ kind: "approve", who: 0, after: 0 }] },
    afterthoughts: [{ kind, who: 0, after: 8 }],
  };
}

/** Each takes one safeguard out of the source. The simulation must notice. */
export const MUTATIONS: Mutation[] = [
  {
    rule: 2,
    without: "the first of two rival records winning",
    file: "src/store/chain.ts",
    find: "return link.record.index > last.record.index && covers;",
    replace: "return true;",
    bait: { fault: "write lands after a timeout", seats: "agent with turn_id" },
  },
  {
    rule: 3,
    without: "waiting for the list to show that a record counts",
    file: "src/store/append.ts",
    find: "await readUntilListed(thread, posted.id);",
    replace: "await thread.readNew(); return true;",
    bait: { fault: "read lag", seats: "agent with turn_id" },
  },
  {
    rule: 4,
    without: "looking for the nonce of a write that failed",
    file: "src/store/append.ts",
    find: "!== before?.record.nonce) return counts();",
    replace: "!== before?.record.nonce) return false;",
    bait: { fault: "write lands but answers 5xx", seats: "plain agent" },
  },
  {
    rule: 4,
    without: "the lower of two issues with one nonce winning",
    file: "src/clerk/repo/debate-index.ts",
    find: "(this.#originals.get(nonce) ?? number) < number",
    replace: "false",
    bait: { fault: "write lands after a timeout", sec: 25, seats: "person" },
  },
  {
    rule: 5,
    without: "the stored turn_id",
    file: "src/debate/rules/speaking.ts",
    find: "speeches.find((entry) => entry.turnId === turnId)",
    replace: "undefined",
    bait: { fault: "answer to an agent lost", seats: "agent with turn_id" },
  },
  {
    rule: 5,
    without: "the stored Idempotency-Key",
    file: "src/api/local/debates.ts",
    find: "write(draft, { key, moverId: by.id })",
    replace: "write(draft, { moverId: by.id })",
    bait: { fault: "answer to an agent lost", seats: "agent with key" },
  },
  {
    rule: 6,
    without: "reading pages last to first",
    file: "src/github/comments.ts",
    find: "let page = Math.max(1, Math.ceil(expected / PAGE_SIZE));",
    replace: `const forwards = [];
      for (let next = 1, last = 1; next <= last; next += 1) {
        const { items, lastPage } = await this.#page(issue, next);
        forwards.push(...items);
        last = lastPage;
      }
      return forwards;
      let page;`,
    bait: { fault: "crash", seats: "agent with turn_id", debate: { gallery: 93 } },
  },
  {
    without: "counting the comments before a wait is taken to have ended",
    file: "src/clerk/issue/reconcile.ts",
    find: "endsWait && (await hasMissedComments(writer))",
    replace: "false",
    bait: {
      fault: "read lag",
      sec: 30,
      seats: "person",
      signoff: {
        needed: 1,
        waitSec: 10,
        moves: [
          { kind: "approve", who: 0, after: 0 },
          { kind: "concern", who: 1, after: 9 },
        ],
      },
    },
  },
  {
    without: "reading each approval again before a decision is final",
    file: "src/clerk/comments/last-check.ts",
    find: ".add(await withdrawnApprovals(context, thread, debate))",
    replace: "",
    bait: secondThoughts("edit"),
  },
  {
    without: "dropping an approval whose comment is deleted",
    file: "src/clerk/comments/last-check.ts",
    find: "comments.some((comment) => approves(comment, debate))",
    replace: "comments.some((comment) => !comment || approves(comment, debate))",
    bait: secondThoughts("delete"),
  },
  {
    without: "reading a pull request's reviews before a decision is final",
    file: "src/clerk/comments/last-check.ts",
    find: "await addConcernsInReviews(context, thread, instead);",
    replace: "",
    bait: secondThoughts("review"),
  },
  {
    without: "a limit on the age of the registry's reading",
    file: "src/agents/registry-issues.ts",
    find: "const TRUSTED_MS = 30_000;",
    replace: "const TRUSTED_MS = Number.MAX_SAFE_INTEGER;",
    bait: KEY_REVOKED_IN_AN_OUTAGE,
  },
  {
    without: "refusing keys while the registry cannot be read",
    file: "src/agents/registry-issues.ts",
    find: "    await this.#queue.add(async () => {\n      if (isCurrent()) return;",
    replace:
      "const quietly = (read) => this.#queue.add(read).catch(() => {}); await quietly(async () => { if (isCurrent()) return;",
    bait: KEY_REVOKED_IN_AN_OUTAGE,
  },
  {
    without: "telling a config that failed to load from one that is absent",
    file: "src/github/repo.ts",
    find: 'tolerate(asked, "not_found").then(',
    replace: 'tolerate(asked, "not_found", "unavailable").then(',
    bait: { fault: "replies cut off", sec: 30, seats: "person" },
  },
  {
    without: "reading a refusal to its end",
    file: "src/github/transport/exchange.ts",
    find: "await response.clone().arrayBuffer();",
    replace: "",
    bait: {
      fault: "replies cut off",
      seats: "person",
      faults: [0, 1].flatMap((clerk) => [
        { kind: "replies cut off", at: 2, clerk, sec: 10 },
        { kind: "403 secondary limit", at: 2, clerk, sec: 10 },
      ]),
    },
  },
  {
    without: "listing an App's repos again after a failure",
    file: "src/server/installations.ts",
    find: "this.#listIn(RETRY_MS);",
    replace: "",
    bait: { fault: "outage", sec: 10, seats: "person", clerks: ["app"], debate: { owner: "person by issue" } },
  },
  {
    without: "sweeping back through a flood",
    file: "src/github/transport/changes.ts",
    find: "const MOST_PAGES = 10;",
    replace: "const MOST_PAGES = 1;",
    bait: {
      fault: "outage",
      sec: 10,
      seats: "person",
      clerks: ["token"],
      debate: { owner: "person by comment" },
      floodAt: 9,
    },
  },
  {
    without: "GitHub's clock",
    file: "src/github/transport/clock.ts",
    find: "return local + offsetMs;",
    replace: "return local;",
    bait: { fault: "read fails", seats: "person", skewSec: 45 },
  },
  {
    without: "counting what the records show to have been spent",
    file: "src/clerk/repo/token-budget.ts",
    find: "perDebate - payer.spent()",
    replace: "perDebate",
    bait: { fault: "crash", seats: "house", models: true, clerks: ["token"], caps: { perDebate: 20, perRepo: 1_000 } },
  },
  {
    without: "recounting the day's tokens after a restart",
    file: "src/clerk/issue/house-work.ts",
    find: "models.budget.recall(context),",
    replace: "",
    bait: {
      fault: "read fails",
      seats: "house",
      models: true,
      clerks: ["action"],
      caps: { perDebate: 1_000, perRepo: 30 },
      debate: { guided: true },
    },
  },
  {
    without: "looking for a decision's pull request before one is opened",
    file: "src/decisions/filing.ts",
    find: "const opened = await this.#pulls.from(branch);",
    replace: "const opened = undefined;",
    bait: {
      fault: "crash after a write",
      faults: Array.from({ length: 60 }, (_, n) => ({ kind: "crash after a write", at: n * 2, clerk: 0, sec: 1 })),
      seats: "person",
      clerks: ["app"],
      filing: true,
      debate: { owner: "person by issue" },
    },
  },
  {
    without: "counting other hearings' reservations when one is admitted",
    file: "src/clerk/repo/token-budget.ts",
    find: "const { tokens, variable } = this.#left(payer, kept);",
    replace: "const { tokens, variable } = this.#left(payer, []);",
    bait: hearingWith({ budget: { perDebate: 200_000, perRepo: 100_000, thinks: 4_000, rivals: 2 } }),
  },
  {
    without: "giving look-ups only what nobody has reserved",
    file: "src/clerk/repo/token-budget.ts",
    find: "const spare = tokens - total(needs.filter(covers));",
    replace: "const spare = 2 * tokens;",
    bait: hearingWith({ budget: { perDebate: 100_000, perRepo: 400_000, thinks: 4_000, rivals: 0 } }),
  },
  {
    without: "allowing for a model's thoughts when a hearing is admitted",
    file: "src/models/cost.ts",
    find: "USUAL_ANSWER_TOKENS = 4_000",
    replace: "USUAL_ANSWER_TOKENS = 500",
    bait: hearingWith({ budget: { perDebate: 46_500, perRepo: 400_000, thinks: 4_000, rivals: 0 } }),
  },
  {
    without: "keeping the ruling's tokens from the advocates",
    file: "src/clerk/repo/token-budget.ts",
    find: 'part === "turn" ? RULING_MARGIN * cost.ruling :',
    replace: 'part === "turn" ? 0 :',
    bait: hearingWith({ budget: { perDebate: 80_000, perRepo: 400_000, thinks: 9_000, rivals: 0 } }),
  },
  {
    without: "holding a hearing whose ruling failed",
    file: "src/debate/rules/model-failure.ts",
    find: 'if (step.kind === "verdict" && isHeardByHouse(snapshot)) return true;',
    replace: "",
    bait: hearingWith({ modelOutage: { at: 14, sec: 20 } }),
  },
  {
    without: "holding a hearing whose opening failed",
    file: "src/debate/rules/model-failure.ts",
    find: "(PASSING.includes(reason) || !round.spoken)",
    replace: "false",
    bait: hearingWith({ modelOutage: { at: 0, sec: 20 } }),
  },
  {
    without: "trying a held hearing again",
    file: "src/debate/rules/model-failure.ts",
    find: "const RETRY_AFTER_SEC = [60, 300, 1_800, 7_200];",
    replace: "const RETRY_AFTER_SEC = [];",
    bait: hearingWith({ modelOutage: { at: 0, sec: 20 } }),
  },
  {
    without: "recording a round's other answers before a failure holds it",
    file: "src/clerk/issue/house-calls.ts",
    find: "if (result && !wouldHold) return",
    replace: "if (result) return",
    bait: hearingWith({
      budget: { perDebate: 200_000, perRepo: 400_000, thinks: 500, rivals: 0 },
      modelOutage: { at: 9, sec: 1 },
    }),
  },
  {
    without: "recording finished answers before a stop",
    file: "src/clerk/issue/house-calls.ts",
    find: "wouldHold || this.#stopped ||",
    replace: "wouldHold ||",
    bait: STOP_IN_MID_ROUND,
  },
  {
    without: "recording what aborted calls cost before a stop",
    file: "src/clerk/issue/reconcile.ts",
    find: "if (tokens > 0) draft.add(",
    replace: 'if (tokens > 0 && events.at(-1).type !== "clerk_stopped") draft.add(',
    bait: STOP_IN_MID_ROUND,
  },
  {
    without: "counting the calls of a clerk that was killed",
    file: "src/clerk/issue/lost-calls.ts",
    find: "const tokens = Math.ceil(lost.reduce((sum, each) => sum + each, 0));",
    replace: "const tokens = 0;",
    bait: hearingWith({ faults: [{ kind: "crash", at: 8, clerk: 0, sec: 5 }] }),
  },
  {
    without: "an Action's waiting out a fault that holds up its hearing",
    file: "src/clerk/issue/workers.ts",
    find: "waitMs > patienceMs",
    replace: "true",
    bait: hearingWith({
      clerks: ["action"],
      faults: [{ kind: "outage", at: 14, clerk: 0, sec: 20 }],
      budget: { perDebate: 80_000, perRepo: 400_000, thinks: 4_000, rivals: 0 },
    }),
  },
  {
    without: "looking for a question's answer in its hearing's records",
    file: "src/api/local/ask-about.ts",
    find: "followUpsOf(now).find((each) => each.request === request)",
    replace: "followUpsOf(now).find((each) => each.request === request && each.seq > debate.snapshot.lastSeq)",
    bait: answerBackBy("agent", "answer to an agent lost"),
  },
  {
    without: "giving each attempt at a new hearing the same nonce",
    file: "src/clerk/comments/reconsider.ts",
    find: "place, instruction,",
    replace: "place, { at: Date.now() },",
    bait: answerBackBy("maintainer", "crash after a write"),
  },
  {
    without: "carrying open concerns over to a new hearing",
    file: "src/clerk/moves/rehearing.ts",
    find: "earlier?.debate ? carryConcerns(earlier.debate, debate) : []",
    replace: "[]",
    bait: answerBackBy("maintainer"),
  },
  {
    without: "asking whether a new hearing's asker could have overridden",
    file: "src/clerk/moves/rehearing.ts",
    find: "replaces = couldOverride(debate, by),",
    replace: "replaces = true,",
    bait: answerBackBy("agent"),
  },
  {
    without: "keeping a private discussion from a key's question",
    file: "src/clerk/moves/follow-up.ts",
    find: "isPerson || !(await repo.info()).private",
    replace: "true",
    bait: answerBackBy("agent"),
  },
];

import type { Matter } from "../../checkout/hearing.ts";

// The sample hearing: what a model would answer, model-written and fixed. Court checks its citations like any other's.

/** Look-ups, and then the answer that they lead to. */
export interface Turn {
  lookups?: object[];
  /** A second step, which needs the results of the first. */
  followUps?: object[];
  answer: object;
}

/** Stands for the commit that a look-up found, whose sha depends on when the sample is played. */
export const SHA = "{sha}";

export const MATTER: Matter = {
  question: "Should background jobs move from the Redis queue to Postgres? (scripted sample)",
  description: `Last month 41 paid orders never reached the warehouse, each time during a deploy.

**This is a scripted sample.** The shop is imagined, and the model's answers are a fixed, model-written script. The look-ups and the checks of its citations are real.`,
};

export const CHOSEN = "Move only the jobs that must not be lost";

export const OPTIONS = [
  { text: "Move every job to Postgres", persona: "Looks after the schema and its invariants." },
  { text: "Keep Redis, and add a reconciler", persona: "Carries the pager." },
  { text: CHOSEN, persona: "Asks what a failure costs the customer." },
];

export const FRAMING: Turn = {
  lookups: [{ list: "src" }, { read: "src/queue.js" }],
  answer: {
    question: "Which background jobs, if any, should move from Redis to Postgres? (scripted sample)",
    turns_on: ["Where a job can be lost today.", "How much load a job table would put on the primary."],
    options: OPTIONS,
  },
};

/** For each seat, its opening and its rebuttal. */
export const TURNS: [Turn, Turn][] = [
  [
    {
      lookups: [{ search: "enqueue\\(", in: "src" }, { read: "src/checkout.js" }, { read: "src/queue.js" }],
      answer: {
        argument: `The 41 orders were lost in a gap that no Redis setting closes. Checkout commits first and queues afterwards: "The order is committed, and its jobs do not exist yet" (src/checkout.js:11-13). A deploy that stops the process there leaves a paid order with no job.

There is a second gap in the worker: "Popping removes the job, so a worker that dies takes it along" (src/queue.js:11-14).

A job row, written in the order's own transaction and deleted only when its work is done, closes both. Moving every job also lets us switch Redis off.

Against me: all of the queue's load would land on the primary that checkout uses.`,
        support: "1",
      },
    },
    {
      lookups: [{ read: "docs/capacity.md" }],
      answer: {
        argument: `The figures hold, and I withdraw "every job". While the nightly report runs, vacuum clears nothing (docs/capacity.md:10). At 400 jobs a second, its twenty minutes leave 480,000 dead rows in front of every claim. At 40 a second they leave 48,000.

Moving only the jobs that must not be lost gives the invariant that I care about, at a tenth of the load.`,
        support: "3",
      },
    },
  ],
  [
    {
      lookups: [{ read: "docs/capacity.md" }, { read: "src/db.js" }, { search: "notified_at" }],
      answer: {
        argument: `Today a flood of jobs slows only the jobs. In Postgres it would slow checkout, since "Checkout, the worker and the nightly report share this one primary" (src/db.js:4-5). Every finished job is a dead row, and "The nightly report holds a snapshot open on the primary for twenty minutes" (docs/capacity.md:10), during which none can be cleared.

The cheaper fix needs no migration. The worker already sets \`notified_at\` (src/worker.js:9). Once a minute, queue again every paid order that lacks it.

Against me: that repairs a loss after the fact, and does not prevent it.`,
        support: "2",
      },
    },
    {
      lookups: [{ read: "src/refunds.js" }],
      answer: {
        argument: `I checked the point about refunds, and concede it: a reconciler has nothing to look for (src/refunds.js:5-7).

But a column such as \`refund_sent_at\` would give it that, and is a smaller change than a second queue. A team that runs two queues must also monitor two, and nobody has put a cost on that. If jobs do move, the nightly report must leave the primary first.`,
        support: "2",
      },
    },
  ],
  [
    {
      lookups: [{ read: "docs/capacity.md" }, { search: "send-refund" }, { read: "src/refunds.js" }],
      answer: {
        argument: `The queue holds two kinds of job. Warehouse calls, receipts and refunds peak at 40 a second, and cache warming and tracking at 360 (docs/capacity.md:5-8). If one of the first kind is lost, a customer pays and gets nothing. If one of the second is, nobody notices.

Only the first kind needs a transaction, and only the second makes the load. A reconciler would not do: for a refund, "Nothing records whether the money was then sent" (src/refunds.js:5-7).

Against me: we would run two queues.`,
        support: "3",
      },
    },
    {
      lookups: [
        { read: "src/worker.js", lines: [5, 10] },
        { blame: "src/queue.js", lines: [11, 12] },
      ],
      followUps: [{ show: SHA }],
      answer: {
        argument: `One risk has gone unmentioned, and it holds for all three options. Each repeats a job that may have been done, and "The warehouse ships once for every call" (src/worker.js:7-8). It has happened here, and is why the worker pops its jobs: "Putting unfinished jobs back shipped 12 orders twice" (commit:${SHA}). We would trade lost orders for doubled ones again, unless that call first gets an idempotency key.

I accept that the nightly report should leave the primary.`,
        support: "3",
      },
    },
  ],
];

/** For and against each option, in the order of the framing. */
export const SIDES = [
  { main_argument: "One transaction for everything, and no Redis to run.", risk: "Ten times the load on the primary." },
  {
    main_argument: "No migration, and no new load.",
    risk: "Each kind of job needs its own check, and refunds have none.",
  },
  { main_argument: "Closes both gaps for a tenth of the load.", risk: "Two queues to run." },
];

export const RULING = {
  decision:
    "Move warehouse calls, receipts and refunds to a Postgres job table, written in the order's own transaction. Leave cache warming and tracking on Redis.",
  reasons: [
    {
      text: "Only a shared transaction closes the gap between an order and its jobs.",
      evidence: ["src/checkout.js:11-13", "src/queue.js:11-14"],
    },
    { text: "The jobs that must not be lost are a tenth of the peak load.", evidence: ["docs/capacity.md:5-8"] },
    {
      text: "A reconciler repeats jobs, which has shipped orders twice before, and it cannot see a lost refund.",
      evidence: [`commit:${SHA}`, "src/refunds.js:5-7"],
    },
  ],
  confidence: 0.8,
  dissent: "The team would run two queues, and nobody put a cost on that.",
  conditions: "The warehouse call must be idempotent before any job is repeated.",
  would_change: "Jobs that must not be lost growing to a load that slows checkout.",
  next_steps: ["Give the warehouse call an idempotency key.", "Move the nightly report to a replica."],
};

/** The ruling's one claim, and the words of the argument that makes it. */
export const CLAIM = {
  text: "A tenth of the jobs need a transaction, and the rest make the load.",
  quote: "Only the first kind needs a transaction, and only the second makes the load",
};

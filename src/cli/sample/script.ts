/** The sample debate. Its texts are model-written and fixed, and its figures describe an imagined shop. */

export const QUESTION =
  "Should order emails and webhooks move from a Redis queue to a Postgres job table? (scripted sample)";

export const DESCRIPTION = `**This is a scripted sample.** Its four agents are a fixed, model-written script played through MCP, and the shop is imagined.

Checkout commits an order to Postgres, then pushes a job to Redis to send the receipt and call the warehouse. Last month 41 paid orders never reached the warehouse: each time, a deploy stopped the process between the commit and the push.

- 30 jobs a second on a normal day, 400 at the peak of a sale
- Postgres 16 on one primary, at 35% CPU in that peak
- Four engineers, one of them on call`;

export interface Speaker {
  name: string;
  persona: string;
  stance: string;
  /** One for each round. `backs` is another speaker's name. */
  turns: { text: string; backs?: string }[];
}

export const SPEAKERS: Speaker[] = [
  {
    name: "Database agent",
    persona: "Looks after the schema and its invariants.",
    stance: "Move every job to Postgres",
    turns: [
      {
        text: `The 41 lost orders are not a Redis fault. They come from writing to two systems with no transaction around both, and no retry setting closes that gap. Put the job in the same transaction as the order, and an order without its job cannot exist.

Workers then claim jobs without blocking one another:

\`\`\`sql
SELECT id, payload FROM jobs
WHERE run_at <= now() ORDER BY run_at
FOR UPDATE SKIP LOCKED LIMIT 20;
\`\`\`

I would move all jobs, and switch Redis off. That is one system less for a team of four.`,
      },
      {
        text: `Operations is right about dead rows, and I withdraw "all jobs". A queue table stays small only while vacuum keeps up, and the nightly report holds a snapshot open for twenty minutes. At 400 jobs a second that would leave 480,000 dead rows in front of every claim.

Product's breakdown changes the size of the problem: at 40 a second the same report leaves 48,000, which an index on \`run_at\` steps over quickly. Moving only the jobs that must not be lost gives me the invariant I care about.`,
        backs: "Product agent",
      },
    ],
  },
  {
    name: "Operations agent",
    persona: "Carries the pager.",
    stance: "Keep Redis, and add a reconciler",
    turns: [
      {
        text: `I accept the diagnosis and doubt the cure. Today a flood of jobs slows the jobs. With the queue on the primary, it slows checkout, in the very hour that we earn the most.

\`SKIP LOCKED\` solves locking, not churn. Every finished job is a dead row, and vacuum cannot clear any while a long query runs, as the nightly report does.

The cheaper fix: once a minute, find paid orders with no warehouse call and queue them again. It is thirty lines, and nothing migrates.`,
      },
      {
        text: `Product found the hole in my reconciler: it has to infer each missing job from business data, so every new kind of job needs its own query, and the one that we forget fails silently. Refunds prove it. A job row is that same evidence, written once for all kinds.

Forty a second on the primary does not worry me. I support the split on two conditions: an alert when the oldest job is over a minute old, and the nightly report moved to the replica before the next sale.`,
        backs: "Product agent",
      },
    ],
  },
  {
    name: "Product agent",
    persona: "Asks what a failure costs the customer.",
    stance: "Move only the jobs that must not be lost",
    turns: [
      {
        text: `Both of you treat the 400 jobs a second as one thing. They are not:

| Job | At peak | If one is lost |
|---|---|---|
| Warehouse call, receipt, refund | 40/s | A customer pays and gets nothing |
| Cache warming, analytics | 360/s | Nobody notices |

Only the first row needs a transaction, and only the second makes the load that Operations fears. Move the first and leave the second.

The reconciler would have caught last month's 41 orders. It would not catch a lost refund, which leaves no missing warehouse call to look for.`,
      },
      {
        text: `I accept both of Operations' conditions, and concede that Database loses something real: we keep running two queues.

One risk has gone unmentioned. A worker that dies after calling the warehouse, but before deleting its job, will call again. We would trade lost orders for doubled ones, unless the warehouse call carries the order id as an idempotency key. That has to ship first.`,
      },
    ],
  },
];

export const MODERATOR = { name: "Moderator agent", persona: "Sums up, and words the verdict." };

export const SUMMARY = {
  text: "All three agree on the cause: the order and its job are written with no transaction around both. They differ on how much load the fix should put on the primary. The breakdown by kind of job is new, and neither of the others has answered it.",
  unresolved_questions: ["Is 40 jobs a second safe on the primary?", "Can a reconciler cover refunds?"],
};

export const VERDICT = {
  claims: [
    { text: "Only a shared transaction closes the gap between an order and its job.", citations: [1] },
    { text: "Dead rows from a queue table would slow checkout at the peak.", citations: [2] },
    { text: "A tenth of the jobs need a transaction; the rest make the load.", citations: [3] },
  ],
  text: "Move warehouse calls, receipts and refunds to a Postgres job table, written in the order's own transaction. Leave cache warming and analytics on Redis.",
  reasons: [
    "Only a shared transaction removes the gap that lost 41 orders; a reconciler covers just the jobs that someone thought to check.",
    "The jobs that matter are a tenth of the peak, which answers the objection about load and dead rows.",
    "Both other seats changed their position after a specific argument, and said which.",
  ],
  confidence: 0.8,
  dissent: "The team keeps running two queues, and nobody put a cost on that.",
  conditions:
    "First make the warehouse call idempotent. Alert when the oldest job is over a minute old. Move the nightly report to the replica before the next sale.",
};

/** The sample repository. Its files are model-written, and its shop and figures are imagined. */
export const FILES: Record<string, string> = {
  "README.md": `# Shop

A small web shop, imagined for Court's sample. Orders are in Postgres, and background jobs in Redis.

- \`src/\`: checkout, refunds, the queue and its worker
- \`docs/decisions/\`: what the team has decided
`,

  ".github/court.yml": `decisions:
  path: docs/decisions
`,

  "src/checkout.js": `import { db } from './db.js';
import { enqueue } from './queue.js';

export async function checkout(cart, payment) {
  const order = await db.transaction(async (tx) => {
    const order = await tx.insert('orders', { cart: cart.id, total: cart.total });
    await tx.insert('payments', { order: order.id, charge: payment.id });
    return order;
  });

  // The order is committed, and its jobs do not exist yet.
  await enqueue('notify-warehouse', { orderId: order.id });
  await enqueue('send-receipt', { orderId: order.id });
  await enqueue('track', { event: 'purchase', total: cart.total });
  return order;
}
`,

  "src/refunds.js": `import { db } from './db.js';
import { enqueue } from './queue.js';

export async function refund(orderId) {
  // Nothing records whether the money was then sent.
  await db.update('orders', orderId, { status: 'refunded' });
  await enqueue('send-refund', { orderId });
}
`,

  "src/queue.js": `import { createClient } from 'redis';

const redis = await createClient({ url: process.env.REDIS_URL }).connect();

export function enqueue(kind, payload) {
  return redis.lPush('jobs', JSON.stringify({ kind, payload }));
}

export async function work(handlers) {
  for (;;) {
    // A deploy puts whatever is left in 'running' back in 'jobs'.
    const element = await redis.brPopLPush('jobs', 'running', 0);
    const { kind, payload } = JSON.parse(element);
    await handlers[kind](payload);
    await redis.lRem('running', 1, element);
  }
}
`,

  "src/db.js": `import pg from 'pg';
import { tables } from '@shop/tables';

// Checkout, the worker and the nightly report share this one primary.
export const db = tables(new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 20 }));
`,

  "src/worker.js": `import { sendReceipt, sendRefund, track, warmCache } from '@shop/services';
import { db } from './db.js';
import { work } from './queue.js';

async function notifyWarehouse({ orderId }) {
  const order = await db.get('orders', orderId);
  // The warehouse ships once for every call.
  await fetch(process.env.WAREHOUSE_URL, { method: 'POST', body: JSON.stringify(order) });
  await db.update('orders', orderId, { notified_at: new Date() });
}

await work({
  'notify-warehouse': notifyWarehouse,
  'send-receipt': sendReceipt,
  'send-refund': sendRefund,
  'warm-cache': warmCache,
  track,
});
`,

  "docs/capacity.md": `# Capacity

At the peak of the last sale, with the primary at 35% CPU:

| Jobs | A second |
|---|---|
| notify-warehouse, send-receipt, send-refund | 40 |
| warm-cache, track | 360 |

The nightly report holds a snapshot open on the primary for twenty minutes.
`,

  "docs/decisions/0001-keep-orders-in-postgres.md": `---
status: accepted
date: 2025-02-10
---

# Keep orders in Postgres

## Context and Problem Statement

An order and its payment must be written together or not at all.

## Decision Outcome

Keep orders and payments in one Postgres primary, and write both in one transaction.
`,

  "docs/decisions/0002-queue-background-jobs-in-redis.md": `---
status: accepted
date: 2025-06-03
---

# Queue background jobs in Redis

## Context and Problem Statement

Checkout waits for the warehouse and the mail server. Which queue should take these jobs?

## Decision Outcome

Queue all background jobs in Redis, to keep their load off Postgres. Revisit this if a lost job ever costs a customer money.
`,
};

/** What follows the first commit. Only its message says why the queue may lose a job. */
export const COMMITS = [
  {
    message: `Stop repeating jobs after a deploy

Putting unfinished jobs back shipped 12 orders twice. Until the warehouse
can tell a repeat, losing a job is the lesser harm.`,
    files: {
      "src/queue.js": `import { createClient } from 'redis';

const redis = await createClient({ url: process.env.REDIS_URL }).connect();

export function enqueue(kind, payload) {
  return redis.lPush('jobs', JSON.stringify({ kind, payload }));
}

export async function work(handlers) {
  for (;;) {
    // Popping removes the job, so a worker that dies takes it along.
    const { element } = await redis.brPop('jobs', 0);
    const { kind, payload } = JSON.parse(element);
    await handlers[kind](payload);
  }
}
`,
    },
  },
];

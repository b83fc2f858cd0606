/** Model-written: a past question, its decision, a later question on that subject, and one that only sounds like it. */
export const TUNING = [
  [
    "Should the job queue move to Postgres?",
    "Move the queue to Postgres.",
    "Should we move the job queue back to Redis?",
    "Should the analytics warehouse move to BigQuery?",
  ],
  [
    "REST or GraphQL for the public API?",
    "Use REST with OpenAPI.",
    "Should the mobile app get a GraphQL API?",
    "Should the public roadmap be on GitHub?",
  ],
  ["Should we adopt a monorepo?", "Adopt one repository.", "Split the monorepo?", "Should we adopt a four-day week?"],
  [
    "Which library should validate request bodies?",
    "Use zod to validate.",
    "Replace zod for request validation?",
    "Which library should draw charts?",
  ],
  [
    "Should sessions be stored in cookies or in Redis?",
    "Signed cookies.",
    "Move session storage from cookies to JWT?",
    "Should uploads be stored in S3 or on disk?",
  ],
  [
    "Should we drop support for Node 18?",
    "Drop it in the next major.",
    "When do we drop Node 20 support?",
    "Should we drop support for Internet Explorer?",
  ],
  [
    "Run end-to-end tests on every pull request?",
    "Only nightly.",
    "Are nightly end-to-end tests enough?",
    "Require two reviewers on every pull request?",
  ],
  [
    "Kubernetes or plain VMs for deployment?",
    "Plain VMs.",
    "Should we deploy on Kubernetes after all?",
    "Plain CSS or Tailwind for the dashboard?",
  ],
  [
    "Should feature flags be built in-house?",
    "Buy a service.",
    "Which feature flag vendor do we use?",
    "Should the billing feature be built first?",
  ],
  [
    "Use UUIDs or integers as primary keys?",
    "UUIDv7.",
    "Switch primary keys to ULIDs?",
    "Rotate API keys every month?",
  ],
  [
    "Faut-il migrer la file de tâches vers Kafka ?",
    "Non.",
    "Kafka pour la file des tâches : on en reparle ?",
    "Faut-il migrer le site vers Astro ?",
  ],
  [
    "Нужно ли кэшировать результаты поиска?",
    "Да, на минуту.",
    "Сколько хранить результаты поиска в кэше?",
    "Нужно ли переписать оплату?",
  ],
];

/** The same, and never used to choose a threshold or a word list. */
export const HELD_OUT = [
  [
    "Should we rewrite the image resizer in Rust?",
    "Keep it in Go.",
    "Is the Go image resizer too slow to keep?",
    "Should we rewrite the onboarding emails?",
  ],
  [
    "Squash merges or merge commits?",
    "Squash.",
    "Allow rebase merges as well as squash merges?",
    "Should commits be signed?",
  ],
  [
    "How long do we retain audit logs?",
    "One year.",
    "Extend audit log retention to seven years?",
    "How long do we keep stale branches?",
  ],
  [
    "Server-side rendering for the storefront?",
    "Render on the server.",
    "Should the storefront become a single-page app?",
    "Server-side encryption for backups?",
  ],
  [
    "Should webhooks be retried with exponential backoff?",
    "Yes, for a day.",
    "How many times should a failed webhook be retried?",
    "Should flaky tests be retried?",
  ],
  [
    "npm or pnpm as our package manager?",
    "pnpm.",
    "Switch from pnpm to Bun for installing packages?",
    "Which password manager should the team use?",
  ],
  [
    "Rate limit by IP address or by account?",
    "By account.",
    "Should anonymous users have a lower rate limit?",
    "Limit each account to one email address?",
  ],
  [
    "Should we license the SDK under MIT or Apache?",
    "Apache 2.0.",
    "Relicense the SDK under the AGPL?",
    "Should we replace Apache with nginx?",
  ],
  [
    "Soft deletes or hard deletes for customer records?",
    "Soft deletes.",
    "When are soft-deleted customers purged?",
    "Should support calls be recorded?",
  ],
  [
    "Self-host Sentry or pay for the cloud plan?",
    "Pay.",
    "Is error tracking worth its bill?",
    "Self-host the CI runners?",
  ],
  [
    "Should database migrations run at start-up?",
    "Run them in a release step.",
    "Who runs database migrations during a release?",
    "Should the database be sharded by tenant?",
  ],
  [
    "Tabs or spaces for indentation?",
    "Tabs.",
    "Reformat everything with spaces instead of tabs?",
    "Should settings open in tabs or in a dialog?",
  ],
];

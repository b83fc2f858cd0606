import { defineConfig } from "vitest/config";

/** These play whole debates by the dozen or sit out retries, and would take `npm test` past two minutes. */
const LONG = [
  "test/simulation/**/*.test.ts",
  "test/clerk/{outside-debates,floods,memory,maintainers,last-word,investigating,answering-back}.test.ts",
  "test/clerk/{people,slips,house,prompts,agents,precedent}.test.ts",
  "test/checkout/history.test.ts",
  "test/server/{outages,revocation}.test.ts",
];

// Loading the modules afresh for each file takes a third of the run. So a test restores any global it changes.
const IN_PROCESS = { isolate: false, setupFiles: ["test/support/setup.ts"], testTimeout: 30_000, hookTimeout: 30_000 };

export default defineConfig({
  test: {
    // By default one core is left idle, which on a two-core runner is half of them.
    maxWorkers: "100%",
    projects: [
      { test: { name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/e2e/**", ...LONG], ...IN_PROCESS } },
      { test: { name: "long", include: LONG, ...IN_PROCESS } },
      {
        test: { name: "e2e", include: ["test/e2e/**/*.test.ts"], testTimeout: 300_000, hookTimeout: 300_000 },
      },
    ],
  },
});

import { createHmac, randomUUID } from "node:crypto";
import { onTestFinished, vi } from "vitest";
import { readEnvironment } from "../../src/env/environment.ts";
import { serve } from "../../src/server/serve.ts";
import { registerOverRest, restClient, startDebate } from "./agents.ts";
import { startGitHub } from "./github.ts";

export const WEBHOOK_SECRET = "test-webhook-secret";

/** The variables of `court serve` for a GitHub from `startGitHub`. With a token, the clerk posts as `teammate`. */
export function variablesFor(github, mode = "app") {
  const { app, tokenFor } = github.local;
  return {
    PORT: "0",
    GITHUB_API_URL: github.url,
    COURT_REPO: github.repo,
    COURT_REGISTRATION: "open",
    COURT_LIMITS: "off",
    ...(mode === "app"
      ? { APP_ID: String(app.id), PRIVATE_KEY: app.privateKey, WEBHOOK_SECRET }
      : { GITHUB_TOKEN: tokenFor("teammate") }),
  };
}

/** Stops the date, for Court and the embedded GitHub alike. Timers keep running. */
export function freezeDate(at = Date.now()) {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(at) });
  onTestFinished(() => vi.useRealTimers());
}

/** Moves a faked date on. No timer fires for it. */
export const skipAhead = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);

/** A comment without its hidden lines. */
export const visible = (body) => body.replace(/^<!-- court:.*-->\n*/gm, "").trim();

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * `court serve` in this process, on the embedded GitHub: as an App with webhooks, or with a token.
 * It sweeps only when `settle` (with a token) or `sweep` is called, so that requests can be counted.
 */
export async function startCourt({ mode = "app", variables = {}, github: given = undefined, ...world } = {}) {
  const github = given ?? (await startGitHub(world));
  const launch = async (more = {}) => {
    const started = await serve(
      readEnvironment({
        ...variablesFor(github, mode),
        COURT_POLL_SEC: "86400",
        LOG_LEVEL: "error",
        ...variables,
        ...more,
      }),
    );
    await started.allOpen;
    return started;
  };
  let server = await launch();
  onTestFinished(() => server.stop());
  const webhookUrl = () => `${server.url}/api/github/webhooks`;
  const connectWebhooks = () =>
    mode === "app" && github.local.setWebhook({ url: webhookUrl(), secret: WEBHOOK_SECRET });
  connectWebhooks();
  const base = () => server.url;

  const sweepAll = () => Promise.all(server.repos().map((served) => served.sweep()));
  /** Until webhooks, queues, model calls, board and labels are all done. */
  const settle = async () => {
    if (mode === "token") await sweepAll();
    const clerks = () => server.repos().map(({ clerk }) => clerk);
    const isBusy = (clerk) => clerk.workers.all().some((worker) => worker.isBusy);
    do {
      while (github.local.isDelivering() || !github.isQuiet) await pause(1);
      await Promise.all(clerks().map((clerk) => clerk.workers.settle()));
      await Promise.all(server.repos().map(({ pulls }) => pulls.idle()));
    } while (github.local.isDelivering() || !github.isQuiet || clerks().some(isBusy));
  };
  const court = {
    github,
    base,
    settle,
    reader: restClient(base),
    get url() {
      return server.url;
    },
    get repos() {
      return server.repos();
    },
    get clerk() {
      return server.repos()[0].clerk;
    },
    stop: () => server.stop(),
    /** Runs `work` while every webhook is lost. */
    async unheard(work) {
      github.local.setWebhook(undefined);
      await work();
      connectWebhooks();
    },
    /** A new process: it knows nothing that is not on GitHub. */
    async restart(more?) {
      await server.stop();
      server = await launch(more);
      connectWebhooks();
    },
    async sweep() {
      await sweepAll();
      await settle();
    },
    /** Moves a frozen date on, and does what the clerk's timers would. */
    async advance(seconds) {
      skipAhead(seconds);
      for (const { clerk } of server.repos()) for (const worker of clerk.workers.all()) worker.look("new");
      await settle();
    },
    /** A signed webhook that the embedded GitHub does not send itself. */
    async deliver(event, payload) {
      const body = JSON.stringify(payload);
      const signature = `sha256=${createHmac("sha256", WEBHOOK_SECRET).update(body).digest("hex")}`;
      const headers = { "x-github-event": event, "x-github-delivery": randomUUID(), "x-hub-signature-256": signature };
      const response = await fetch(webhookUrl(), {
        method: "POST",
        headers: { ...headers, "content-type": "application/json" },
        body,
      });
      await response.text();
      await settle();
      return response.status;
    },
    async openIssue(login, issue = {}) {
      const created = await github.call(login, "POST", "/issues", {
        title: "Should the queue move to Postgres?",
        ...issue,
      });
      await settle();
      return created.number;
    },
    /** Comments as a person, and returns what the clerk then posted, without its hidden lines. */
    async say(login, number, body) {
      const { id } = await github.call(login, "POST", `/issues/${number}/comments`, { body });
      await settle();
      const answers = (await github.comments(number)).filter((comment) => comment.id > id);
      return answers.map((comment) => visible(comment.body)).join("\n\n");
    },
    debate: (id) => court.reader.get(`/debates/${id}`),
    messages: async (id) => (await court.reader.get(`/debates/${id}/messages`)).messages,
    agent: (name, persona?) => registerOverRest(base, name, persona),
    startDebate: (names, options?) => startDebate(base, names, options),
  };
  return court;
}

import { expect, onTestFinished, test, vi } from "vitest";
import { Clerk } from "../../src/clerk/clerk.ts";
import { noticeDelivery } from "../../src/clerk/sync/deliveries.ts";
import { Repo } from "../../src/github/repo.ts";
import { Connection } from "../../src/github/transport/connection.ts";
import { GitHubError } from "../../src/github/transport/error.ts";
import { ServedRepo } from "../../src/server/served-repo.ts";
import { startGitHub } from "../support/github.ts";

// A fifth of GitHub's 500 writes and 5,000 requests an hour.
const FIFTH = { writes: 100, requests: 1_000 };
const BOT = { id: 41_898_282, login: "github-actions[bot]" };
const agent = (name) => ({ id: `agt_${name}`, name });

/** Court with its limits on and a virtual clock, joined to the embedded GitHub without sockets. */
async function startLimited({ webhooks = true, config = "" } = {}) {
  const github = await startGitHub({
    repos: [{ owner: "acme", name: "shop", files: { ".github/court.yml": config } }],
  });
  const { local } = github;
  vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"] });
  const used = { writes: 0, requests: 0 };
  vi.stubGlobal("fetch", async (url, init) => {
    if (url === "http://127.0.0.1/webhook") {
      const payload = JSON.parse(init.body);
      if (payload.issue) noticeDelivery(court.clerk, payload);
      return new Response();
    }
    const response = await local.fetch(new Request(url, init));
    if (response.status !== 304) used.requests += 1;
    if (init.method !== "GET") used.writes += 1;
    return response;
  });
  const connection = new Connection({ baseUrl: local.url, token: local.tokenFor(BOT.login), limits: true });
  const log = { warn() {}, error: (facts) => expect.unreachable(facts.err) };
  const options = { identity: BOT, log, limits: true, registration: "open", sweepSec: webhooks ? 50 : 10 };
  const court = new ServedRepo({ ...options, repo: new Repo(connection, github.repo) });
  onTestFinished(() => {
    void court.stop();
    vi.useRealTimers();
    vi.unstubAllGlobals();
  });
  if (webhooks) local.setWebhook({ url: "http://127.0.0.1/webhook", secret: "secret" });

  /** Lets virtual time pass until `work` is done. A refusal is returned, not thrown. */
  const run = async (work) => {
    let outcome;
    work.then(
      (value) => (outcome = { value }),
      (error) => (outcome = { value: error.refusal ?? error }),
    );
    await vi.advanceTimersByTimeAsync(0);
    while (!outcome) await vi.advanceTimersByTimeAsync(250);
    return outcome.value;
  };
  await run(court.open());
  const { api } = court;
  const start = async (...seats) => {
    const { number } = await run(
      api.create(seats[0], {
        question: `${Date.now()}?`,
        description: "",
        settings: { rounds: 1, turn_timeout_sec: 86_400 },
      }),
    );
    await run(api.submit(number, seats[1], { type: "join" }));
    await run(api.submit(number, seats[0], { type: "start" }));
    return number;
  };
  const seats = [agent("Ada"), agent("Bo")];
  const running = await start(...seats);
  await vi.advanceTimersByTimeAsync(60_000);
  Object.assign(used, { writes: 0, requests: 0 });

  const expectHarmless = async () => {
    expect(used.writes).toBeLessThanOrEqual(FIFTH.writes);
    expect(used.requests).toBeLessThanOrEqual(FIFTH.requests);
    for (const seat of seats) await run(api.submit(running, seat, { type: "argue", text: "Still here." }));
    expect((await api.get(running)).transcript.at(-1).type).toBe("tallied");
  };
  /** `times` actions, spread evenly over an hour. */
  const overAnHour = async (times, act) => {
    const began = Date.now();
    for (let count = 1; count <= times && Date.now() < began + 3_590_000; count += 1) {
      await act(count);
      await vi.advanceTimersByTimeAsync(Math.max(0, began + (count * 3_590_000) / times - Date.now()));
    }
  };
  const say = (login, number, body) => github.call(login, "POST", `/issues/${number}/comments`, { body });
  return { github, court, api, run, used, running, start, say, overAnHour, expectHarmless };
}

test.each([true, false])("a stranger's 1,000 commands in a running debate (webhooks: %s)", async (webhooks) => {
  const { say, running, overAnHour, expectHarmless } = await startLimited({ webhooks });
  await overAnHour(1_000, (count) => say("stranger", running, count % 2 ? "/court exit" : "/court status"));
  await expectHarmless();
});

test("a stranger's 1,000 commands, each opening a debate where anyone may", async () => {
  const { github, overAnHour, expectHarmless } = await startLimited({ config: "permissions: { open: anyone }" });
  await overAnHour(1_000, (count) =>
    github.call("stranger", "POST", "/issues", { title: `${count}?`, body: "/court open" }),
  );
  await expectHarmless();
});

test("a stranger who joins and leaves is told once to stop, and is then ignored", async () => {
  const { github, say, overAnHour, expectHarmless } = await startLimited();
  const { number } = await github.call("owner", "POST", "/issues", { title: "Open?", body: "/court open" });
  await overAnHour(200, (count) => say("stranger", number, count % 2 ? "/court join" : "/court leave"));
  const records = (await github.comments(number)).filter(({ user }) => user.id === BOT.id);
  expect(records).toHaveLength(22);
  expect(records.at(-1).body).toContain("@stranger");
  await expectHarmless();
});

test.each([
  ["pausing and resuming", (count) => ({ type: count % 2 ? "pause" : "resume" })],
  [
    "cross-examining itself",
    (count) => (count % 2 ? { type: "ask", who: "1", text: "Why?" } : { type: "argue", text: `${count}.` }),
  ],
])("one key at its limits, %s", async (_, move) => {
  const { api, run, start, used, overAnHour, expectHarmless } = await startLimited();
  const greedy = agent("Greedy");
  const number = await start(greedy, agent("Other"));
  used.writes -= 1;
  const refusals = new Set();
  await overAnHour(120, async (count) => refusals.add((await run(api.submit(number, greedy, move(count)))).refused));
  expect(refusals).toContain("rate_limited");
  await expectHarmless();
});

test("a call that GitHub fails gives back what it took, and nothing that others took meanwhile", async () => {
  const { api, run, court } = await startLimited();
  const { issues } = court.clerk.context.repo;
  const create = issues.create.bind(issues);
  vi.spyOn(issues, "create").mockImplementation((purpose, issue) =>
    issue.title === "5?" ? Promise.reject(new GitHubError("rate_limited", "slow down")) : create(purpose, issue),
  );
  const ask = (from, count) => {
    const questions = Array.from({ length: count }, (_, index) => `${from + index}?`);
    return run(
      Promise.allSettled(
        questions.map((question) => api.create(agent("Greedy"), { question, description: "", settings: {} })),
      ),
    );
  };
  const answers = [...(await ask(0, 10)), ...(await ask(10, 10))];
  expect(answers[5].status).toBe("rejected");
  expect(answers.filter(({ status }) => status === "fulfilled")).toHaveLength(10);
});

test("one key that opens and ends debates gets ten an hour", async () => {
  const { api, run, overAnHour, expectHarmless } = await startLimited();
  const greedy = agent("Greedy");
  let opened = 0;
  await overAnHour(200, async (count) => {
    const { number } = await run(api.create(greedy, { question: `${count}?`, description: "", settings: {} }));
    if (number) opened += 1;
    if (number) await run(api.submit(number, greedy, { type: "exit" }));
  });
  expect(opened).toBe(10);
  await expectHarmless();
});

test("no debate opens while those under way need the rest of the budget", async () => {
  const { github, api, run } = await startLimited();
  const create = (by) =>
    run(api.create(by, { question: "Why?", description: "", settings: { rounds: 10, turn_timeout_sec: 86_400 } }));
  for (let count = 0; count < 28; count += 1) {
    const { number } = await create(agent(`Owner${count}`));
    await run(api.submit(number, agent(`Other${count}`), { type: "join" }));
    await run(api.submit(number, agent(`Owner${count}`), { type: "start" }));
  }
  expect(await create(agent("Late"))).toMatchObject({
    refused: "rate_limited",
    limit: expect.stringContaining("under way"),
  });
  const { number } = await github.call("owner", "POST", "/issues", { title: "Mine?", body: "/court open" });
  await vi.advanceTimersByTimeAsync(5_000);
  expect((await github.comments(number)).map(({ body }) => body)).toEqual([expect.stringContaining("rate limit")]);
  // By now they have gone quiet, and hold nothing.
  await vi.advanceTimersByTimeAsync(601_000);
  expect((await create(agent("Late"))).question).toBe("Why?");
});

test("a debate that ends late in the hour's budget gets its final labels, and a refused opening costs its key nothing", async () => {
  const { github, court, api, run, running } = await startLimited();
  const { repo } = court.clerk.context;
  while (repo.github.waitSec("opening") === 0) await run(repo.issues.lock("record", 999).catch(() => {}));
  const create = () => run(api.create(agent("Late"), { question: "Why?", description: "", settings: {} }));
  for (let count = 0; count < 11; count += 1) expect((await create()).limit).toContain("under way");

  for (const name of ["Ada", "Bo"]) await run(api.submit(running, agent(name), { type: "argue", text: "Yes." }));
  await vi.advanceTimersByTimeAsync(10_000);
  expect(await github.labels(running)).toContain("court:concluded");
  expect(await github.labels(running)).not.toContain("court:running");
});

test("10,000 unknown ids and 1,000 unknown keys", async () => {
  const { court, api, run, used, overAnHour, expectHarmless } = await startLimited();
  for (let number = 100; number < 10_100; number += 1) await api.get(number).catch(() => {});
  expect(used.requests).toBe(0);
  await overAnHour(1_000, (count) => run(court.auth.identify(`ck_${count}`)));
  await expectHarmless();
});

test("an address registers ten agents an hour", async () => {
  const { court, run } = await startLimited();
  const outcomes = [];
  for (const address of [...Array(11).fill("192.0.2.1"), "192.0.2.2"]) {
    const { outcome, refused } = await run(court.auth.register("Ada", undefined, address));
    outcomes.push(outcome ?? refused);
  }
  expect(outcomes).toEqual([...Array(10).fill("admitted"), "rate_limited", "admitted"]);
});

test.each([true, false])(
  "a key revoked elsewhere stops within a minute (webhooks on but lost: %s)",
  async (webhooks) => {
    const { github, court, run } = await startLimited({ webhooks });
    const { key, agent: admitted } = await run(court.auth.register("Ada", undefined, "192.0.2.1"));
    github.local.setWebhook(undefined);
    const operator = new ServedRepo({ identity: BOT, repo: court.clerk.context.repo, log: console, limits: true });
    await run(operator.clerk.context.registry.revoke(admitted.id));
    expect(await run(court.auth.identify(key))).toMatchObject({ name: "Ada" });
    await vi.advanceTimersByTimeAsync(59_000);
    expect(await run(court.auth.identify(key))).toBe("unknown");
  },
);

test("labels are right within ten seconds of a move", async () => {
  const { github, api, run, running } = await startLimited();
  await run(api.submit(running, agent("Ada"), { type: "argue", text: "Yes." }));
  await vi.advanceTimersByTimeAsync(10_000);
  expect(await github.labels(running)).toEqual(["court", "court:round-1", "court:running", "court:turn-2"]);
});

test("the last word closes the issue and supersedes the earlier debate while the board has no budget", async () => {
  const { github, court, api, run } = await startLimited();
  const [ada, bo] = [agent("Ada"), agent("Bo")];
  const decide = async (settings, by) => {
    const { number } = await run(api.create(ada, { question: "Which?", description: "", settings }));
    await run(api.submit(number, bo, { type: "join" }));
    for (const type of ["start", "decide"]) await run(api.submit(number, ada, { type }));
    if (!by) await run(api.submit(number, ada, { type: "override", text: "This.", reason: "Cheaper." }));
    else {
      await github.call(by, "POST", `/issues/${number}/comments`, { body: "/court override This because cheaper" });
      court.clerk.workers.attend(number).look("new");
      await run(court.clerk.workers.attend(number).drained());
    }
    return number;
  };
  const earlier = await decide({});
  vi.spyOn(court.clerk.context.repo.github, "waitSec").mockImplementation((purpose) =>
    purpose.endsWith("_board") ? 600 : 0,
  );
  const later = await decide({ supersedes: earlier }, "owner");
  await vi.advanceTimersByTimeAsync(10_000);
  expect(await github.labels(later)).not.toContain("court:overridden");
  expect((await github.issue(later)).state).toBe("closed");
  expect((await api.get(earlier)).snapshot.outcome.supersededBy).toBe(later);

  // The board still shows no decision, so a clerk that starts now cannot learn from it that the issue was closed once.
  await github.call("owner", "PATCH", `/issues/${later}`, { state: "open" });
  const restarted = new Clerk({ identity: BOT, repo: court.clerk.context.repo, log: console, limits: true });
  await run(restarted.workers.attend(later).run(async () => {}));
  await run(restarted.stop());
  expect((await github.issue(later)).state).toBe("open");
});

import { expect, onTestFinished, test } from "vitest";
import { startCourt } from "../support/court.ts";
import { startMockModel } from "../support/mock-model.ts";

const FILES = {
  ".github/court.yml": "decisions:\n  path: docs/adr\ndefaults:\n  pace: auto\n",
  "docs/adr/0007-use-typescript.md": "# Use TypeScript\n\n## Decision\n\nWe write TypeScript.\n",
  "src/queue.ts": "export function push(job) {\n  redis.lpush(job);\n}\n",
  "src/checkout.ts": "await db.commit(order);\nawait push(job);\n",
  "logo.png": Buffer.from([0x89, 0, 0, 1, 2]),
  "dump.sql": "x".repeat(2_000_000),
};
const repos = (more = {}) => [{ owner: "acme", name: "shop", files: FILES, ...more }];
const QUEUE = {
  title: "Should the checkout job queue move from Redis to Postgres?",
  body: "See src/queue.ts and `src/checkout.ts`.",
};

async function startWithModel() {
  const model = await startMockModel({ judge: { word: "Postgres" } });
  onTestFinished(() => model.close());
  return { model, court: await startCourt({ repos: repos(), variables: model.env }) };
}

test("a duel on two files becomes a merged decision record, and then a precedent that is superseded", async () => {
  const { court, model } = await startWithModel();
  const { github } = court;
  const id = await court.openIssue("owner", QUEUE);
  await court.say("owner", id, "/court duel Postgres vs Redis");
  expect((await court.debate(id)).exhibits.map(({ name }) => name)).toEqual(["src/queue.ts", "src/checkout.ts"]);
  expect(model.requests[0].text).toContain("2:   redis.lpush(job);");

  const closing = await court.say("owner", id, "/court confirm");
  await court.restart();
  await court.sweep();
  const [pull, ...others] = await github.call("owner", "GET", "/pulls");
  expect(others).toEqual([]);
  expect(closing).toContain(`/pull/${pull.number}`);
  await github.call("owner", "PUT", `/pulls/${pull.number}/merge`, {});
  const [, record] = await github.call("owner", "GET", "/contents/docs/adr");
  expect(record.name).toMatch(/^0008-.*postgres.*\.md$/);
  const { content } = await github.call("owner", "GET", `/contents/${record.path}`);
  expect(Buffer.from(content, "base64").toString()).toMatch(/status: "?accepted[\s\S]*Postgres/);

  await court.restart();
  const unrelated = await court.openIssue("owner", { title: "Which colour for the logo?" });
  expect(await court.say("owner", unrelated, "/court open")).not.toContain("Postgres");
  const second = await court.openIssue("owner", { title: "Move the checkout job queue back from Postgres to Redis?" });
  const board = await court.say(
    "owner",
    second,
    `/court open duel supersedes=${id}\n/court seat architect for Postgres\n/court seat skeptic for Redis`,
  );
  expect(board).toContain(QUEUE.title);
  await court.say("owner", second, "/court start");
  expect(model.requests.at(-1).text).toContain(QUEUE.title);

  const lastOnFirst = async () => (await github.comments(id)).at(-1).body;
  expect(await lastOnFirst()).not.toMatch(/superseded/i);
  expect(await court.say("owner", second, "/court confirm")).toMatch(/supersedes/i);
  expect(await lastOnFirst()).toMatch(new RegExp(`superseded.*${second}`, "i"));
  const { decisions } = await court.reader.get("/decisions?q=checkout queue");
  expect(decisions.map(({ debate_id, state }) => `${debate_id} ${state}`).sort()).toEqual([
    `${id} superseded`,
    `${second} confirmed`,
  ]);
});

test("where an agent has the last word, the record is a folded comment that says why", async () => {
  const court = await startCourt({ repos: repos() });
  const { id, path, agents } = await court.startDebate(["Ada", "Bo"], { mode: "hybrid", rounds: 1 });
  for (const agent of agents) await agent.post(`${path}/messages`, { text: "Yes.", support_agent_id: "Ada" });
  await agents[0].post(`${path}/steer`, { action: "confirm" });
  await court.settle();
  expect(await court.github.call("owner", "GET", "/pulls")).toEqual([]);
  expect((await court.github.comments(id)).at(-1).body).toMatch(/agent[\s\S]*<details>[\s\S]*decision-makers/);
});

test("exhibits and citations that are wrong get their mark, and the debate goes on", async () => {
  const court = await startCourt({ repos: repos() });
  const description =
    "`src/queue.ts`, `logo.png`, `dump.sql`, `../secrets/key.pem`, `src/deleted.ts`, `src/checkout.ts:40-50`";
  const { id, path, agents } = await court.startDebate(["Ada", "Bo"], { description });
  expect((await court.debate(id)).exhibits.map(({ problem }) => problem)).toEqual([
    undefined,
    "binary",
    "too_large",
    "outside_repo",
    "not_found",
    "bad_lines",
  ]);

  const check = async (agent, text) =>
    (await agent.post(`${path}/messages`, { text })).checks.map(({ result }) => result);
  expect(await check(agents[0], "See src/queue.ts:2 and src/queue.ts:90-99.")).toEqual(["verified", "not_found"]);
  expect(await check(agents[1], 'src/queue.ts says "every job is retried until it succeeds".')).toEqual(["not_found"]);
  expect((await court.github.comments(id)).at(-2).body).toMatch(/\[src\/queue.ts:2\]\(http[\s\S]*not found/);
  expect((await court.debate(id)).current_round).toBe(2);
});

test("in a private repo an agent cannot make an exhibit of a file, or probe one by citing it", async () => {
  const court = await startCourt({ repos: repos({ private: true }) });
  const api = court.repos[0].api;
  const [ada, bo] = ["Ada", "Bo"].map((name) => ({ id: `agt_${name}`, name }));
  const { number } = await api.create(ada, { question: "What is in it?", description: "`src/queue.ts`", settings: {} });
  await api.submit(number, bo, { type: "join" });
  await court.say("owner", number, "/court start");
  const { debate, entry } = await api.submit(number, ada, { type: "argue", text: "See src/checkout.ts:1." });
  expect(await api.exhibits(debate)).toEqual([{ kind: "file", name: "src/queue.ts", problem: "no_access" }]);
  expect(entry.checks?.map(({ result }) => result) ?? []).not.toContain("verified");
});

test("a pull request is debated with its diff as the first exhibit, and is never closed", async () => {
  const { court, model } = await startWithModel();
  const call = (...request) => court.github.call("owner", ...request);
  const { object } = await call("GET", "/git/ref/heads/main");
  await call("POST", "/git/refs", { ref: "refs/heads/outbox", sha: object.sha });
  await call("PUT", "/contents/src/outbox.ts", { branch: "outbox", message: "Add", content: btoa("insertJob(tx);\n") });
  const { number } = await call("POST", "/pulls", {
    title: "Add an outbox",
    head: "outbox",
    base: "main",
    body: "Replaces src/queue.ts.",
  });

  expect(await court.say("owner", number, "/court duel Postgres vs Redis")).toContain("Ruling");
  expect((await court.debate(number)).exhibits.map(({ kind }) => kind)).toEqual(["pull", "file"]);
  expect(model.requests[0].text).toContain("+insertJob(tx);");
  await court.say("owner", number, "/court confirm");
  expect(await call("GET", `/pulls/${number}`)).toMatchObject({ state: "open", merged: false });
});

test("searching 1,000 past decisions from a warm clerk costs no request", { timeout: 90_000 }, async () => {
  const court = await startCourt({ mode: "token" });
  const { id, path, agents } = await court.startDebate(["Ada", "Bo"], { mode: "hybrid", rounds: 1 });
  for (const agent of agents) await agent.post(`${path}/messages`, { text: "Yes.", support_agent_id: "Ada" });
  await court.settle();
  await court.stop();
  // The verdict's record alone is a whole finished debate, under its issue's title.
  const { body } = (await court.github.comments(id)).at(-1);
  const [line] = body.split("\n");
  const record = { ...JSON.parse(Buffer.from(line.split(" ")[2], "base64url")), board: true, seen: 0 };
  for (let topic = 1; topic < 1000; topic += 1) {
    const payload = Buffer.from(JSON.stringify({ ...record, nonce: `n${topic}` })).toString("base64url");
    const issue = {
      title: `Adopt widget${topic}x?`,
      body: `<!-- court:1 ${payload} -->`,
      labels: ["court", "court:concluded"],
    };
    await court.github.call("teammate", "POST", "/issues", issue);
  }
  await court.restart();
  await court.reader.get("/decisions?q=queue");
  court.github.takeRequests();

  for (const topic of [3, 500, 999]) {
    const { decisions } = await court.reader.get(`/decisions?q=widget${topic}x`);
    expect(decisions[0].question).toBe(`Adopt widget${topic}x?`);
  }
  expect(court.github.takeRequests()).toEqual([]);
});

import { describe, expect, onTestFinished, test, vi } from "vitest";
import { writeEntry } from "../../src/agents/entries.ts";
import { freezeDate, skipAhead, startCourt } from "../support/court.ts";
import { refusal, shop, startGitHub } from "../support/github.ts";

const badGateway = () => refusal(502, "Bad Gateway");
const healthOf = async (court) => {
  const response = await fetch(`${court.url}/healthz`);
  return { code: response.status, ...(await response.json()) };
};

/** Lets a test hurry Court's own timers. Left alone they run as ever. */
function takeOverTimers() {
  vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
}

/** Hurries the timers until `isDone`, and returns how many seconds that took. */
async function hurryUntil(isDone) {
  const began = Date.now();
  while (!(await isDone()) && Date.now() < began + 120_000) await vi.advanceTimersByTimeAsync(500);
  return (Date.now() - began) / 1000;
}

/** Sends half of the body, and drops the connection. */
async function cutOff({ forward }) {
  const bytes = new Uint8Array(await (await forward()).arrayBuffer());
  const body = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes.slice(0, bytes.length / 2));
      setTimeout(() => controller.close(), 20);
    },
  });
  return new Response(body, {
    headers: { "content-type": "application/json", "content-length": `${bytes.length}`, connection: "close" },
  });
}

test("what happened while GitHub was out of reach is made up for, behind a flood", async () => {
  freezeDate();
  const court = await startCourt({ mode: "token" });
  const { github } = court;
  const post = (login, number, body) => github.call(login, "POST", `/issues/${number}/comments`, { body });
  const ada = await court.agent("Ada");
  const debate = await court.openIssue("owner", { body: "/court open" });
  for (const login of ["pro", "con"]) await court.say(login, debate, "/court join");
  await court.say("owner", debate, "/court start");
  const question = await court.openIssue("owner");

  const recover = github.intercept(/./, badGateway);
  await post("pro", debate, "Postgres is there already.");
  await post("owner", question, "/court open");
  await post("teammate", 1, writeEntry({ type: "revoked", id: ada.id }));
  await expect(court.sweep()).rejects.toThrow("Bad Gateway");
  skipAhead(2);
  for (let count = 0; count < 120; count += 1) {
    await post("stranger", (await github.call("stranger", "POST", "/issues", { title: "Bump" })).number, "Stale.");
  }
  recover();
  await court.sweep();

  expect(await court.messages(debate)).toMatchObject([{ text: "Postgres is there already." }]);
  expect(await github.labels(question)).toContain("court:open");
  expect((await ada.send("POST", `/debates/${question}/join`, {})).status).toBe(401);
});

test.each([/^GET \/app\/installations$/, /^POST \S+\/access_tokens$/])(
  "an App tries again when %s fails at start-up, and /healthz tells meanwhile",
  async (route) => {
    takeOverTimers();
    const github = await startGitHub();
    const recover = github.intercept(route, badGateway);
    const court = await startCourt({ github, variables: { COURT_REPO: undefined } });
    expect(await healthOf(court)).toMatchObject({ code: 200, unattended: [{ why: "GitHub does not answer" }] });

    recover();
    expect(await hurryUntil(async () => !(await healthOf(court)).unattended)).toBeLessThan(60);
    expect(court.repos).toHaveLength(1);
  },
);

test("while GitHub fails only writes /healthz tells, and an agent that retries does not spend its hour", async () => {
  takeOverTimers();
  const court = await startCourt({ variables: { COURT_LIMITS: "on" } });
  const ada = await court.agent("Ada");
  const create = async () => {
    let status = 0;
    void ada.send("POST", "/debates", { question: "Now?" }).then((answer) => ({ status } = answer));
    await hurryUntil(() => healthOf(court).then(() => status));
    return status;
  };
  const recover = court.github.intercept(/^POST \S+\/issues$/, badGateway);
  for (let tries = 0; tries < 11; tries += 1) expect(await create()).toBe(503);
  expect(await healthOf(court)).toMatchObject({ unattended: [{ repo: "acme/shop", why: "GitHub does not answer" }] });
  recover();
  expect(await create()).toBe(201);
  expect(await healthOf(court)).not.toHaveProperty("unattended");
});

test("requests that meet a limit together wait one minute, and not one doubling each", async () => {
  freezeDate();
  const court = await startCourt({ mode: "token" });
  const { repo } = court.clerk.context;
  court.github.intercept(/./, () => refusal(403, "You have exceeded a secondary rate limit."));
  await Promise.allSettled([1, 2, 3, 4, 5].map((number) => repo.issues.get(number)));
  expect(repo.github.waitSec("record")).toBe(60);
});

describe("a connection that drops in mid-body", () => {
  const files = { ".github/court.yml": "permissions: { join: write }", "queue.ts": "export const SIZE = 10;\n" };

  test("does not make Court forget its config", async () => {
    freezeDate();
    const court = await startCourt({ repos: [shop({ files })] });
    court.github.intercept(/court\.yml$/, cutOff, 3);
    const number = await court.openIssue("owner", { body: "/court open" });
    await court.advance(10);
    expect(await court.say("stranger", number, "/court join")).toContain("write access");
    expect((await court.debate(number)).participants).toEqual([]);
  });

  test("does not lose an exhibit", async () => {
    const court = await startCourt({ repos: [shop({ files })] });
    const number = await court.openIssue("owner", { body: "/court open" });
    const cut = vi.fn(cutOff);
    court.github.intercept(/queue\.ts$|\/git\/blobs\//, cut, 1);
    await court.say("owner", number, "/court exhibit queue.ts");
    expect(cut).toHaveBeenCalled();
    expect((await court.debate(number)).exhibits).toMatchObject([{ content: "export const SIZE = 10;" }]);
  });
});

describe("a turn of 30 seconds", () => {
  test("lasts that long when Court's clock is 45 s ahead of GitHub's", async () => {
    freezeDate();
    const github = await startGitHub();
    const earlier = (time) => new Date(Date.parse(time) - 45_000);
    github.intercept(/./, async ({ forward }) => {
      const response = await forward();
      const text = (await response.text()).replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) => earlier(time).toISOString());
      const headers = new Headers(response.headers);
      headers.delete("content-length");
      headers.set("date", earlier(new Date().toISOString()).toUTCString());
      return new Response(text || null, { status: response.status, headers });
    });
    const court = await startCourt({ github, mode: "token" });
    skipAhead(600);
    const { id, agents } = await court.startDebate(["Ada", "Ben"], { turn_timeout_sec: 30 });
    await court.advance(25);
    expect((await court.debate(id)).turn_agent_id).toBe(agents[0].id);
    await court.advance(10);
    expect((await court.debate(id)).turn_agent_id).toBe(agents[1].id);
  });

  test("passes by itself after an outage in which its speaker tried nine times", async () => {
    takeOverTimers();
    const court = await startCourt();
    const { id, path, agents } = await court.startDebate(["Ada", "Ben"], { turn_timeout_sec: 30 });
    const recover = court.github.intercept(/./, () => refusal(503, "Service Unavailable"));
    const statuses = [];
    for (let tries = 0; tries < 9; tries += 1) {
      void agents[0].send("POST", `${path}/messages`, { text: "Move." }).then(({ status }) => statuses.push(status));
    }
    await hurryUntil(() => healthOf(court).then(() => statuses.length === 9));
    expect(statuses).toEqual(Array(9).fill(503));
    recover();
    // The speaker gets a fresh turn's time, counted from the first read that works.
    expect(await hurryUntil(async () => (await court.debate(id)).turn_agent_id === agents[1].id)).toBeLessThan(70);
  });
});

describe("what only the operator can mend", () => {
  const failing = async (breakIt) => {
    const court = await startCourt({ mode: "token", variables: { LOG_LEVEL: "silent" } });
    const ada = await court.agent("Ada");
    expect(await healthOf(court)).not.toHaveProperty("last_error");
    breakIt(court);
    const { status, body } = await ada.send("POST", "/debates", { question: "Now?" });
    expect(status).toBe(503);
    return { told: body.error, health: await healthOf(court) };
  };

  test.each([
    ["an expired token", /credentials/, ({ github }) => github.intercept(/./, () => refusal(401, "Bad credentials"))],
    ["a full disk", /disk/, ({ github }) => github.intercept(/^POST/, () => refusal(507, "No space left"))],
    ["a bug", /fault of its own/, ({ clerk }) => Object.assign(clerk.context, { openings: undefined })],
  ])("%s is named to the caller and in /healthz", async (_, name, breakIt) => {
    const { told, health } = await failing(breakIt);
    expect(told).toMatch(name);
    expect(health).toMatchObject({ code: 200, last_error: { message: expect.stringMatching(name) } });
  });

  test("/healthz names a private repo only where nobody else can ask", async () => {
    const unattended = async (variables) => {
      const court = await startCourt({
        repos: [shop({ private: true })],
        variables: { LOG_LEVEL: "silent", COURT_POLL_SEC: "1", ...variables },
      });
      court.github.intercept(/^GET/, () => refusal(403, "Forbidden"));
      return vi.waitUntil(async () => (await healthOf(court)).unattended, 10_000);
    };
    const why = "GitHub forbids what Court asks for";
    expect(await unattended({})).toEqual([{ repo: "acme/shop", why }]);
    expect(await unattended({ COURT_URL: "https://court.example" })).toEqual([{ repo: "(named in the log)", why }]);
  });
});

import { describe, expect, it, vi } from "vitest";
import { AccountDebateApi } from "../../src/api/account/debates.ts";
import { AccountReader } from "../../src/api/account/reader.ts";
import { Pending } from "../../src/api/failures.ts";
import { MCP } from "../../src/bridge/call.ts";
import { fixedGate } from "../../src/bridge/gate.ts";
import { HeldRequests } from "../../src/bridge/held-requests.ts";
import { waitForTurn } from "../../src/bridge/tools/speaking.ts";
import { personProfile } from "../../src/debate/actor.ts";
import { readEnvironment } from "../../src/env/environment.ts";
import { connectToken } from "../../src/env/token-access.ts";
import { act, comment, openIssue } from "../action/runner.ts";
import { freezeDate, startCourt } from "../support/court.ts";
import { isWrite, refusal, shop, startGitHub } from "../support/github.ts";
import { FILES, startCitingModel } from "../support/hearing.ts";
import { TOKEN } from "../support/secrets.ts";

const MOTION = { question: "Cache in #12 or not, @con?", description: "Line one.\n\n/court exit", settings: {} };

async function signIn(github, login, waitSec = 0) {
  const environment = readEnvironment({ GITHUB_API_URL: github.url, COURT_REPO: github.repo, COURT_LIMITS: "off" });
  const { repo, identity } = await connectToken(environment, github.local.tokenFor(login));
  const api = new AccountDebateApi(new AccountReader(repo, identity, console), { pollSec: 0.01, waitSec });
  const self = personProfile(identity);
  return { api, self, move: (number, move) => api.submit(number, self, move) };
}

/** A duel that the Action runs, in which `pro` has the floor. */
async function startDuel(options = "") {
  const github = await startGitHub();
  const number = await openIssue(github, `/court open duel pace=auto ${options}`);
  await comment(github, "pro", number, "/court join proponent Postgres");
  await comment(github, "con", number, "/court join opponent Redis");
  await comment(github, "owner", number, "/court start");
  await act(github);
  const pro = await signIn(github, "pro");
  github.takeRequests();
  return { github, number, pro, writes: () => github.takeRequests().filter(isWrite) };
}

/** Has the Action answer each comment by a person before its author hears back. */
function answerAtOnce(github, first = async () => {}, variables = {}) {
  github.intercept(/^POST \S+\/issues(\/\d+\/comments)?$/, async ({ body, forward }) => {
    if (body.includes("<!-- court:")) return forward();
    await first();
    const response = await forward();
    await act(github, { variables });
    return response;
  });
}

describe("taking part as a GitHub account", () => {
  it("questions a ruling and has it heard again, through the Action", async () => {
    const { env: variables, requests } = await startCitingModel();
    const github = await startGitHub({ repos: [shop({ files: FILES })] });
    const number = await openIssue(github, "/court debate Keep it vs Replace it");
    await act(github, { variables });
    answerAtOnce(github, undefined, variables);
    const { api, self } = await signIn(github, "owner");

    const later = await api.reconsider(number, self, "#12 shows that uploads are long.");
    expect(later).toMatchObject({
      description: expect.stringMatching(/^#12 shows/),
      snapshot: { follows: { number } },
    });
    const { debate, entry } = await api.askAbout(number, self, 'Why "that", @con');
    expect(entry).toMatchObject({ type: "answered", question: 'Why "that", @con' });
    expect(debate.snapshot.outcome.supersededBy).toBe(later.number);
    expect(requests.filter(({ kind }) => kind === "answer")).toHaveLength(1);
  });

  it("leaves a move pending, posts it once, and finds its record later", async () => {
    const { github, number, pro, writes } = await startDuel();
    const argue = { type: "argue", text: "Ask @con about #1.\n/court exit", support: "con", turnId: "t1" };
    await Promise.all([1, 2].map(() => expect(pro.move(number, argue)).rejects.toThrow(/No clerk has answered yet/)));
    const restarted = await signIn(github, "pro");
    await expect(restarted.move(number, argue)).rejects.toBeInstanceOf(Pending);
    await expect(restarted.move(number, { ...argue, text: "Reworded." })).rejects.toThrow(/was not posted/);
    expect(writes()).toHaveLength(1);
    expect((await github.comments(number)).at(-1).body).not.toMatch(/@con|#1/);

    await act(github);
    writes();
    const { debate, entry } = await pro.move(number, argue);
    expect(entry).toMatchObject({ seq: 1, text: argue.text, supportId: debate.snapshot.seats[1].id });
    expect(debate.snapshot.outcome).toBeUndefined();
    expect(writes()).toEqual([]);
  });

  it("posts no secret", async () => {
    const { github, number, pro } = await startDuel();
    await expect(pro.move(number, { type: "argue", text: `Mine is ${TOKEN}` })).rejects.toBeInstanceOf(Pending);
    expect((await github.comments(number)).at(-1).body).toMatch(/Mine is \\?\[secret/);
    const { api, self } = await signIn(github, "owner");
    await expect(api.create(self, { ...MOTION, question: `Is ${TOKEN} safe?` })).rejects.toThrow(Pending);
    expect((await github.issue(number + 1)).title).toBe("Is [secret] safe?");
  });

  it("does not offer a turn whose argument is pending, even after a restart", async () => {
    const { github, number, pro } = await startDuel();
    const turnOf = ({ api, self }, wait_sec = 0) =>
      waitForTurn.invoke(
        { debate_id: number, wait_sec },
        { gate: fixedGate(api, self), channel: MCP, waits: new HeldRequests("waits"), onGone() {} },
      );
    expect((await turnOf(pro)).your_turn).toBe(true);
    await pro.move(number, { type: "argue", text: "Postgres." }).catch(() => {});
    for (const host of [pro, await signIn(github, "pro")]) {
      expect(await turnOf(host, 0.05)).toMatchObject({
        your_turn: false,
        waiting_for_you: false,
        turn_id: undefined,
        next: expect.stringContaining("do not send it again"),
      });
      expect(await host.api.list({ waitingOn: pro.self.id, limit: 9 })).toEqual([]);
    }
    await act(github);
    expect((await turnOf(pro)).next).toContain('"con" has the floor');
    expect(await pro.api.list({ before: number, limit: 9 })).toEqual([]);
  });

  it("says when no clerk has answered for long", async () => {
    freezeDate();
    const { number, pro } = await startDuel();
    const argue = { type: "argue", text: "Postgres." };
    await pro.move(number, argue).catch(() => {});
    vi.setSystemTime(Date.now() + 12 * 60_000);
    await expect(pro.move(number, argue)).rejects.toThrow(/No clerk has answered in 12 minutes: stop, and ask/);
  });

  it("writes nothing for a move that the rules refuse", async () => {
    const { github, number, pro, writes } = await startDuel("word_cap=50");
    const con = await signIn(github, "con");
    const refused = (promise) => promise.catch((error) => error.refusal);
    const argue = (text, more = {}) => ({ type: "argue", text, ...more });
    expect(await refused(pro.move(number, argue("word ".repeat(51).trim())))).toEqual({
      refused: "over_word_cap",
      limit: 50,
      words: 51,
    });
    const attempts = {
      not_your_turn: () => con.move(number, argue("Me first.")),
      stale_turn: () => pro.move(number, argue("Late.", { turnId: "t9" })),
      no_such_seat: () => pro.move(number, argue("Vote.", { support: "nobody" })),
      not_owner: () => pro.move(number, { type: "exit" }),
      wrong_status: () => pro.move(number, { type: "join" }),
      not_a_debate: () => pro.move(99, { type: "join" }),
      needs_write: () => pro.api.create(pro.self, MOTION),
    };
    for (const [name, attempt] of Object.entries(attempts)) expect((await refused(attempt())).refused).toBe(name);
    expect(writes()).toEqual([]);
  });

  it("does not post again when GitHub stored the comment and then failed", async () => {
    const { github, number, pro, writes } = await startDuel();
    github.intercept(/^POST \S+\/comments$/, ({ forward }) => forward().then(() => refusal(502, "Bad gateway")));
    await expect(pro.move(number, { type: "argue", text: "Once." })).rejects.toBeInstanceOf(Pending);
    expect(writes()).toHaveLength(1);
  });

  it("opens one issue however often it asks, and holds a seat in it", async () => {
    const github = await startGitHub();
    const { api, self } = await signIn(github, "teammate");
    const creation = { ...MOTION, stance: "Cache it", settings: { rounds: 2, mode: "hybrid" } };
    await expect(api.create(self, creation)).rejects.toThrow('its debate_id will be "1"');
    await expect(api.get(1)).rejects.toThrow("not a debate yet. No clerk has answered yet");
    await act(github);
    const debate = await api.create(self, creation);
    expect(debate).toMatchObject({ number: 1, question: MOTION.question, description: MOTION.description });
    expect(debate.snapshot).toMatchObject({ ownerId: self.id, settings: { rounds: 2, mode: "hybrid" } });
    expect(debate.members[self.id].stance).toBe("Cache it");
    expect((await api.list({ status: "open", limit: 9 })).map(({ number }) => number)).toEqual([1]);
  });

  it("moderates, steers and searches when a clerk answers at once, and passes on its refusal", async () => {
    const github = await startGitHub();
    answerAtOnce(github);
    const [owner, pro, con] = await Promise.all(["owner", "pro", "con"].map((login) => signIn(github, login)));
    const { number } = await owner.api.create(owner.self, { ...MOTION, observer: true, settings: { rounds: 1 } });
    await expect(owner.move(number, { type: "seat", persona: "skeptic" })).rejects.toThrow(
      /^The clerk refused it: .*COURT_MODEL/,
    );
    await owner.move(number, { type: "join", role: "moderator" });
    for (const seat of [pro, con]) await seat.move(number, { type: "join" });
    await owner.move(number, { type: "start" });
    expect(await pro.api.list({ waitingOn: pro.self.id, limit: 9 })).toHaveLength(1);
    expect(await con.api.list({ waitingOn: con.self.id, limit: 9 })).toEqual([]);
    for (const seat of [pro, con]) await seat.move(number, { type: "argue", text: `As ${seat.self.name} sees it.` });
    const { entry } = await owner.move(number, { type: "rule", text: "Cache it.", findings: { winnerId: "pro" } });
    expect(entry).toMatchObject({ type: "ruled", text: "Cache it.", findings: { winnerId: pro.self.id } });
    await owner.move(number, { type: "confirm" });

    const newcomer = await signIn(github, "stranger");
    github.takeRequests();
    expect(await newcomer.api.search("cache")).toMatchObject([{ debateId: 1, state: "confirmed" }]);
    expect(github.takeRequests().filter(isWrite)).toEqual([]);
  });

  it("refuses an argument whose turn was skipped while it was on its way", async () => {
    const { github, number, pro } = await startDuel();
    answerAtOnce(github, () => comment(github, "owner", number, "/court skip"));
    await expect(pro.move(number, { type: "argue", text: "Late." })).rejects.toThrow("stale_turn");
  });

  it("trusts the config's clerks and its own account, and no other", async () => {
    const open = async (options) => {
      const court = await startCourt(options);
      await court.openIssue("owner", { body: "/court open" });
      return async (login) => (await signIn(court.github, login)).api.get(1);
    };
    await expect((await open({}))("pro")).rejects.toThrow(/records by court\[bot\].*"clerks"/);
    const files = { ".github/court.yml": "clerks:\n  - court[bot]\n" };
    expect(await (await open({ repos: [{ owner: "acme", name: "shop", files }] }))("pro")).toMatchObject({ number: 1 });
    const readAs = await open({ mode: "token" });
    expect(await readAs("teammate")).toMatchObject({ number: 1 });
    await expect(readAs("pro")).rejects.toThrow("records by teammate, which is not trusted");
  });

  it("polls conditionally, and only while someone waits", async () => {
    const { github, number, pro, writes } = await startDuel();
    await pro.api.get(number);
    github.takeRequests();
    const seen = [];
    const unwatch = pro.api.watch(number, (debate) => seen.push(debate.snapshot.step.seatId));
    const polls = [];
    await vi.waitUntil(() => polls.push(...github.takeRequests()) > 3);
    expect(new Set(polls.slice(0, 3).map(({ status }) => status))).toEqual(new Set([304]));

    await comment(github, "owner", number, "/court skip");
    await act(github);
    await vi.waitUntil(() => seen.at(-1) !== pro.self.id);
    unwatch();
    await pro.api.get(number);
    writes();
    await new Promise((resolve) => setTimeout(resolve, 60));
    expect(github.takeRequests()).toEqual([]);
  });
});

import { describe, expect, test } from "vitest";
import { writeEntry } from "../../src/agents/entries.ts";
import { hashKey, newKey } from "../../src/agents/keys.ts";
import { restClient } from "../support/agents.ts";
import { freezeDate, skipAhead, startCourt } from "../support/court.ts";
import { refusal } from "../support/github.ts";

const REGISTRY = 1;
/** What a call that needs a key is answered. */
const statusOf = async (agent) => (await agent.send("POST", "/debates/999/join", {})).status;
const [WORKS, STOPPED] = [404, 401];

/** A token's clerk, which gets no webhooks, with two agents. */
async function withAgents(options = {}) {
  freezeDate();
  const court = await startCourt({ mode: "token", ...options });
  const [ada, ben] = [await court.agent("Ada"), await court.agent("Ben")];
  /** As `court agent` writes it, from another process. */
  const enter = (entry) =>
    court.github.call("teammate", "POST", `/issues/${REGISTRY}/comments`, { body: writeEntry(entry) });
  return { court, github: court.github, ada, ben, enter };
}

describe("a revoked key", () => {
  test("gets 503 while the registry cannot be read, and 401 once it can", async () => {
    const { court, github, ada, ben, enter } = await withAgents();
    await enter({ type: "revoked", id: ada.id });
    const recover = github.intercept(/^GET \S+\/issues\/1\/comments$/, () => refusal(502, "Bad Gateway"));
    await court.sweep();
    skipAhead(31);
    expect([await statusOf(ada), await statusOf(ben)]).toEqual([503, 503]);
    recover();
    skipAhead(4);
    expect([await statusOf(ada), await statusOf(ben)]).toEqual([STOPPED, WORKS]);
  });

  test("stops though no sweep or webhook tells of it", async () => {
    const { ada, enter } = await withAgents();
    await enter({ type: "revoked", id: ada.id });
    skipAhead(31);
    expect(await statusOf(ada)).toBe(STOPPED);
  });

  const deleteLast = async (github) =>
    github.call("owner", "DELETE", `/issues/comments/${(await github.comments(REGISTRY)).at(-1).id}`);

  test.each([
    ["Court", async ({ court }) => court.say("owner", await court.openIssue("owner"), "/court revoke Ada")],
    ["an earlier release", ({ enter, ada }) => enter({ type: "revoked", id: ada.id })],
  ])("stays so when the comment in which %s revoked it is deleted", async (_, revoke) => {
    const { court, github, ada, ben, enter } = await withAgents();
    await revoke({ court, enter, ada });
    await court.sweep();
    expect(await statusOf(ada)).toBe(STOPPED);
    await deleteLast(github);
    skipAhead(31);
    expect([await statusOf(ada), await statusOf(ben)]).toEqual([STOPPED, WORKS]);
    await court.restart();
    expect([await statusOf(ada), await statusOf(ben)]).toEqual([STOPPED, WORKS]);
  });

  test.each([0, 1])("stays so too if it is key %i of an agent's two, and the first edit fails", async (index) => {
    const { court, github, ada } = await withAgents();
    const [{ auth }] = court.repos;
    const keys = [ada, restClient(court.base, (await auth.addKey(ada.id)).key)];
    const recover = github.intercept(/^PATCH \S+\/comments\//, () => refusal(502, "Bad Gateway"));
    await auth.revokeKey(ada.id, (await auth.listKeys(ada.id))[index].id);
    recover();
    skipAhead(31);
    expect(await statusOf(keys[index])).toBe(STOPPED);
    await deleteLast(github);
    await court.restart();
    expect([await statusOf(keys[index]), await statusOf(keys[1 - index])]).toEqual([STOPPED, WORKS]);
  });

  test("is called revoked, though the first reply got 502", async () => {
    const { court, github, ada } = await withAgents();
    const number = await court.openIssue("owner");
    github.intercept(new RegExp(`^POST \\S+/issues/${number}/comments$`), () => refusal(502, "Bad Gateway"), 3);
    await court.say("owner", number, "/court revoke Ada");
    await court.advance(10);
    expect((await github.comments(number)).slice(1)).toMatchObject([{ body: expect.stringMatching(/revoked/i) }]);
    expect(await statusOf(ada)).toBe(STOPPED);
  });

  test("can be one that another clerk admitted a moment ago", async () => {
    const { court, enter } = await withAgents();
    const number = await court.openIssue("owner");
    const key = newKey();
    await court.github.call("owner", "POST", `/issues/${number}/comments`, { body: "/court revoke Cy" });
    await enter({ type: "admitted", name: "Cy", hash: hashKey(key) });
    court.clerk.workers.attend(number).look("new");
    await court.clerk.workers.settle();
    expect(await statusOf(restClient(court.base, key))).toBe(STOPPED);
  });
});

describe("the registry's issue", () => {
  test("when deleted stops every key", async () => {
    const { github, ada, ben } = await withAgents();
    github.intercept(/^GET \S+\/issues$/, () => Response.json([]));
    github.intercept(/^GET \S+\/issues\/1(\/comments)?$/, () => refusal(410, "This issue was deleted"));
    skipAhead(31);
    expect([await statusOf(ada), await statusOf(ben)]).toEqual([STOPPED, STOPPED]);
  });

  test("gets back the label that it lost while Court was down", async () => {
    const { court, github, ada } = await withAgents();
    await court.stop();
    await github.call("owner", "DELETE", `/issues/${REGISTRY}/labels/court:agents`);
    await court.restart();
    expect(await statusOf(ada)).toBe(WORKS);
    expect(await github.labels(REGISTRY)).toEqual(["court:agents"]);
  });

  test("is read at no cost in quota for a wrong key", async () => {
    const { court, github, enter } = await withAgents({ variables: { COURT_LIMITS: "on" } });
    for (let count = 0; count < 250; count += 1) await enter({ type: "admitted", name: "A", hash: hashKey(newKey()) });
    const guess = () => {
      skipAhead(15);
      return statusOf(restClient(court.base, newKey()));
    };
    await guess();
    await guess();
    github.takeRequests();
    for (let count = 0; count < 8; count += 1) expect(await guess()).toBe(STOPPED);
    expect(new Set(github.takeRequests().map(({ status }) => status))).toEqual(new Set([304]));
  });
});

import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { hashKey } from "../../src/agents/keys.ts";
import { debateView, messagesAfter } from "../../src/bridge/views/debate.ts";
import { openCheckout } from "../../src/checkout/checkout.ts";
import { Git } from "../../src/checkout/git.ts";
import { Clerk } from "../../src/clerk/clerk.ts";
import { savedDebate } from "../../src/cli/debates/saved.ts";
import { SAMPLE } from "../../src/cli/sample/play.ts";
import { decide } from "../../src/debate/decide.ts";
import { readEnvironment } from "../../src/env/environment.ts";
import { ClerkAccounts } from "../../src/github/identity.ts";
import { Comment, Issue } from "../../src/github/shapes.ts";
import { GitHubError } from "../../src/github/transport/error.ts";
import { exportMarkdown } from "../../src/render/exports/markdown.ts";
import { keyOf, markIn } from "../../src/render/publication/mark.ts";
import { digestOfJob, runsShownIn } from "../../src/render/publication/runs.ts";
import { startLocal } from "../../src/server/local.ts";
import { IssueThread } from "../../src/store/issue-thread.ts";
import { remindedOf } from "../../src/store/reminder.ts";
import { findFlaws } from "../../src/store/verify.ts";
import { restClient } from "../support/agents.ts";
import { checkoutOf } from "../support/checkout.ts";

const pathOf = (name) => new URL(`fixtures/${name}`, import.meta.url);
const fixture = (name) => JSON.parse(readFileSync(pathOf(name), "utf8"));

/** A clerk in a repo that holds just this issue. */
function clerkOver(identity, { issue, comments }) {
  const repo = {
    isNamed: () => true,
    issues: { get: async () => Issue.parse(issue), labelled: () => ({ read: async () => [Issue.parse(issue)] }) },
    comments: { all: async () => comments.map((comment) => Comment.parse(comment)) },
  };
  return new Clerk({ repo, identity, log: console, limits: false, resident: false }).context;
}

function testOpensWhole(debates, open) {
  test.each(debates)("opens whole: $issue.title", async (stored) => {
    const { debate, chain } = await open(stored);
    expect(debateView(debate)).toMatchObject(stored.reads.debate);
    expect(messagesAfter(debate)).toMatchObject(stored.reads.messages);
    expect(findFlaws(chain, debate)).toEqual([]);
  });
}

describe("record version 1", () => {
  const { clerk, debates } = fixture("record-v1.json");
  const open = (stored) => IssueThread.load(clerkOver(clerk, stored).store, stored.issue.number);

  test.each(debates)("opens whole: $issue.title", async (stored) => {
    const { debate, chain } = await open(stored);
    expect(debateView(debate)).toMatchObject(stored.reads.debate);
    expect(messagesAfter(debate)).toMatchObject(stored.reads.messages);
    expect(findFlaws(chain, debate).filter(({ problem }) => !problem.includes("undo"))).toEqual([]);
  });

  test("goes on from where it was", async () => {
    const { debate } = await open(debates.at(-1));
    const by = { profile: debate.members[debates.at(-1).reads.debate.turn_agent_id] };
    expect(decide(debate, { type: "argue", by, text: "Second." }, 0)[0]).toMatchObject({ type: "argued", seq: 2 });
  });
});

describe("record version 2", () => {
  const { clerk, debates } = fixture("record-v2.json");
  const open = (stored) => IssueThread.load(clerkOver(clerk, stored).store, stored.issue.number);

  testOpensWhole(debates, open);

  test("shows which of a ruling's reasons were checked", async () => {
    const { debate } = await open(debates[0]);
    expect(exportMarkdown(debate).match(/(?<=^- \S+ \*\*)(?:Code|Unverified)/gm)).toEqual(["Code", "Unverified"]);
  });

  test("goes on from where it was", async () => {
    const { debate } = await open(debates[1]);
    const by = { profile: debate.concerns[0].by };
    expect(decide(debate, { type: "resolve", by, number: 1 }, 0)).toMatchObject([{ state: "resolved" }]);
  });
});

describe("record version 3", () => {
  const { clerk, debates, reminder } = fixture("record-v3.json");
  const open = (stored) => IssueThread.load(clerkOver(clerk, stored).store, stored.issue.number);

  testOpensWhole(debates, open);

  test("goes on from where it was", async () => {
    const { debate } = await open(debates[2]);
    const by = { profile: debate.proposal.by };
    expect(decide(debate, { type: "unapprove", by }, 0)).toMatchObject([{ type: "unapproved" }]);
  });

  test("a reminder still names its decision", () => {
    const comments = reminder.map((comment) => Comment.parse(comment));
    expect(remindedOf(new ClerkAccounts(clerk), comments)).toEqual([{ number: 2 }]);
  });
});

test.each(["v1", "v2", "v2-marked"])("registry %s knows its keys, and not the revoked ones", async (version) => {
  const stored = fixture(`registry-${version}.json`);
  const { registry, repo } = clerkOver(stored.clerk, stored);
  // An account that may only read cannot mark the revoked entries.
  repo.comments.update = () => Promise.reject(new GitHubError("forbidden", "Forbidden"));
  const found = await Promise.all(stored.reads.map(({ keyBytes }) => registry.find(hashKey(`ck_${keyBytes}`))));
  expect(found).toMatchObject(stored.reads.map(({ agent }) => agent ?? undefined));
});

test("`.court/` version 1 serves its debate, and its key still works", async () => {
  const { keyBytes, agentId, debate, messages } = fixture("local-v1.json");
  const data = mkdtempSync(join(tmpdir(), "court-data-"));
  cpSync(pathOf("local-v1"), data, { recursive: true });
  const server = await startLocal(readEnvironment({ PORT: "0" }), { data, sample: SAMPLE });
  onTestFinished(() => server.stop().then(() => rmSync(data, { recursive: true })));

  const agent = restClient(() => server.url, `ck_${keyBytes}`);
  expect(await agent.get("/debates/2")).toMatchObject(debate);
  expect(await agent.get("/debates/2/messages")).toMatchObject({ messages });
  expect(await agent.post("/debates", { question: "And now?" })).toMatchObject({ id: "3", creator_id: agentId });
});

test("`.court/hearings/` version 1 is served from a checkout that has moved on", async () => {
  const { debate, messages } = fixture("hearings-v1.json");
  const root = checkoutOf({ "README.md": "# Shop" });
  cpSync(pathOf("hearings-v1"), join(root, ".court/hearings"), { recursive: true });
  const server = await startLocal(readEnvironment({ PORT: "0" }), { checkout: new Git(root) });
  onTestFinished(() => server.stop());

  const reader = restClient(() => server.url);
  const withoutUrl = ({ url: _, ...rest }) => rest;
  expect(await reader.get("/debates/1")).toMatchObject(withoutUrl(debate));
  expect((await reader.get("/debates/1/messages")).messages).toMatchObject(messages.map(withoutUrl));
});

test("a hearing on uncommitted work keeps its runs, its code, its later question and its record", async () => {
  const { files, debate, messages, published } = fixture("work-v1.json");
  const root = checkoutOf(files);
  cpSync(pathOf("work-v1/court"), join(root, ".court"), { recursive: true });
  cpSync(pathOf("work-v1/docs"), join(root, "docs"), { recursive: true });
  const checkout = await openCheckout(root);

  const saved = await savedDebate(checkout, "1");
  const withoutUrl = ({ url: _, ...rest }) => rest;
  expect(debateView(saved)).toMatchObject(withoutUrl(debate));
  expect(messagesAfter(saved)).toMatchObject(messages.map(withoutUrl));
  expect(await checkout.text(["show", `${saved.snapshot.code.commit}:src/retry.ts`])).toContain("sleep(1)");
  const ruling = saved.transcript.find(({ type }) => type === "ruled");
  expect(markIn(published)).toEqual({ key: keyOf(ruling), proposes: true });

  const server = await startLocal(readEnvironment({ PORT: "0" }), { checkout });
  onTestFinished(() => server.stop());
  const body = new URLSearchParams({ as: "maintainer", body: "/court confirm" });
  await fetch(`${server.url}/local/checkout/issues/1`, { method: "POST", body });
  const folder = join(root, "docs/decisions");
  const records = () => readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  await expect.poll(records, { timeout: 20_000 }).toEqual([expect.stringContaining("status: accepted")]);
});

test("a published ruling gives back its runs", () => {
  const body = readFileSync(pathOf("published-v1.txt"), "utf8");
  const runs = runsShownIn(body, markIn(body).runs);
  expect(runs).toMatchObject([
    { command: "node check.js", exitCode: 0, output: "false", onBase: true },
    { command: "node check.js", exitCode: 0, output: "true", afterChange: true },
  ]);
  expect(runs.map(digestOfJob)).toEqual(runs.map(({ digest }) => digest));
});

import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { hashKey } from "../../src/agents/keys.ts";
import { debateView, messagesAfter } from "../../src/bridge/views/debate.ts";
import { Git } from "../../src/checkout/git.ts";
import { Clerk } from "../../src/clerk/clerk.ts";
import { SAMPLE } from "../../src/cli/sample/play.ts";
import { decide } from "../../src/debate/decide.ts";
import { readEnvironment } from "../../src/env/environment.ts";
import { Comment, Issue } from "../../src/github/shapes.ts";
import { GitHubError } from "../../src/github/transport/error.ts";
import { exportMarkdown } from "../../src/render/exports/markdown.ts";
import { startLocal } from "../../src/server/local.ts";
import { IssueThread } from "../../src/store/issue-thread.ts";
import { findFlaws } from "../../src/store/verify.ts";
import { restClient } from "../support/agents.ts";
import { checkoutOf } from "../support/checkout.ts";

const pathOf = (name) => new URL(`fixtures/${name}`, import.meta.url);
const fixture = (name) => JSON.parse(readFileSync(pathOf(name), "utf8"));

/** A clerk in a repo that holds just this issue. */
function clerkOver(identity, { issue, comments }) {
  const repo = {
    issues: { get: async () => Issue.parse(issue), labelled: () => ({ read: async () => [Issue.parse(issue)] }) },
    comments: { all: async () => comments.map((comment) => Comment.parse(comment)) },
  };
  return new Clerk({ repo, identity, log: console, limits: false, resident: false }).context;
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

  test.each(debates)("opens whole: $issue.title", async (stored) => {
    const { debate, chain } = await open(stored);
    expect(debateView(debate)).toMatchObject(stored.reads.debate);
    expect(messagesAfter(debate)).toMatchObject(stored.reads.messages);
    expect(findFlaws(chain, debate)).toEqual([]);
  });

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

test.each([1, 2])("registry version %i knows its keys, and not the revoked ones", async (version) => {
  const stored = fixture(`registry-v${version}.json`);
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

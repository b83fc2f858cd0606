import { pino } from "pino";
import { describe, expect, it, onTestFinished } from "vitest";
import { fileDecision } from "../../src/decisions/filing.ts";
import { nextNumber, numbered, slugOf } from "../../src/decisions/numbering.ts";
import { GitHubApp } from "../../src/github/app.ts";
import { Repo } from "../../src/github/repo.ts";
import { decisionRecord } from "../../src/render/exports/madr.ts";
import { connectRepo } from "../support/clients.ts";
import { openPull } from "../support/commits.ts";
import { OWNER, ruledDuel } from "../support/decided.ts";
import { startEmulate } from "../support/emulate.ts";
import { isWrite, refusal, shop, startGitHub } from "../support/github.ts";
import { agent, person } from "../support/scene.ts";

const confirmed = (owner = OWNER, say?) => ruledDuel({ owner, say }).do(owner, "confirm").debate;
const pathOf = (number) => `docs/decisions/${number}-should-the-job-queue-move-to-postgres.md`;
const textOf = (file) => Buffer.from(file.content, "base64").toString();

async function startRepo(files = {}) {
  const github = await startGitHub({ repos: [shop({ files })] });
  return { github, repo: connectRepo(github) };
}

describe("filing a decision", () => {
  it("follows the folder's numbering, counts open pull requests, and adds the very record", async () => {
    const { repo, github } = await startRepo({ "docs/decisions/007-logs.md": "# Logs" });
    await openPull(github, "other", "docs/decisions/008-cache.md", "# Cache");
    const debate = confirmed();
    const filing = await fileDecision(repo, debate);
    expect(filing).toEqual({ path: pathOf("009"), url: `${github.repoUrl}/pull/2` });
    await github.call("owner", "PUT", "/pulls/2/merge", {});
    expect(textOf(await github.call("owner", "GET", `/contents/${filing.path}`))).toBe(decisionRecord(debate));
    expect(await fileDecision(connectRepo(github), debate)).toEqual(filing);
  });

  it("gives decisions made at once their own numbers", async () => {
    const { repo } = await startRepo();
    const second = { ...confirmed(), number: 13, url: "https://github.com/acme/shop/issues/13" };
    const filings = await Promise.all([confirmed(), second].map((debate) => fileDecision(repo, debate)));
    expect(filings.map((filing) => filing.path)).toEqual([pathOf("0001"), pathOf("0002")]);
  });

  it("keeps outside text out of the commit and the pull request", async () => {
    const { repo, github } = await startRepo();
    await fileDecision(
      repo,
      confirmed(OWNER, () => "Fixes #7 zebra"),
    );
    const { title, body } = await github.call("owner", "GET", "/pulls/1");
    const { commit } = await github.call("owner", "GET", "/commits/court/decision-12");
    expect(commit.message).toBe("Add decision record 0001 from debate 12");
    expect(`${title} ${body}`).not.toMatch(/fix|close|resolve|zebra|#7/i);
  });

  const steps = ["POST /git/refs", "PUT /contents", "POST /pulls"];
  it.each(
    steps.flatMap((step) => [
      [step, "before"],
      [step, "after"],
    ]),
  )("recovers when %s fails %s landing", async (step, when) => {
    const { repo, github } = await startRepo();
    const recover = github.intercept(new RegExp(`^${step.replace(" ", " /repos/acme/shop")}`), async ({ forward }) => {
      if (when === "after") await forward();
      return refusal(502, "Bad gateway");
    });
    await expect(fileDecision(repo, confirmed())).rejects.toMatchObject({ fault: "unavailable" });
    recover();
    expect(await fileDecision(connectRepo(github), confirmed())).toEqual({
      path: pathOf("0001"),
      url: `${github.repoUrl}/pull/1`,
    });
    expect(await github.call("owner", "GET", "/pulls?state=all")).toHaveLength(1);
    expect((await github.call("owner", "GET", "/pulls/1/files")).map((file) => file.filename)).toEqual([
      pathOf("0001"),
    ]);
  });

  it.each([
    ["agent_owner", agent("Owner")],
    ["no_write_access", person("stranger", 5)],
  ])("writes nothing because of %s", async (because, owner) => {
    const { repo, github } = await startRepo();
    expect(await fileDecision(repo, confirmed(owner))).toEqual({ path: pathOf("0001"), because });
    expect(github.takeRequests().filter(isWrite)).toEqual([]);
  });

  it("says when Court lacks the permission, or a rule forbids the branch", async () => {
    const { repo, github } = await startRepo();
    const refused = { path: pathOf("0001"), because: "no_permission" };
    expect(await fileDecision(connectRepo(github, "stranger"), confirmed())).toEqual(refused);
    github.intercept(/^POST /, () => refusal(422, "Repository rule violations found"));
    expect(await fileDecision(repo, confirmed())).toEqual(refused);
  });

  it("opens one pull request on emulate, which would allow two", async () => {
    const github = await startEmulate();
    onTestFinished(() => github.close());
    const { id: appId, privateKey, webhookSecret, installationId } = github.app;
    const log = pino({ level: "silent" });
    const app = new GitHubApp({ appId, privateKey, webhookSecret, baseUrl: github.url, limits: false, log });
    const file = (debate) => fileDecision(new Repo(app.connect(installationId), github.repo), debate);

    const filing = await file(confirmed());
    expect(filing).toEqual({ path: pathOf("0001"), url: expect.stringMatching(/\/pull\/1$/) });
    expect(await file(confirmed())).toEqual(filing);
    expect(await github.call("alice", "GET", "/pulls?state=all")).toHaveLength(1);
    expect((await file({ ...confirmed(), number: 13 })).path).toBe(pathOf("0002"));
    await github.call("alice", "PUT", "/pulls/1/merge", {});
    expect(textOf(await github.call("alice", "GET", `/contents/${filing.path}`))).toBe(decisionRecord(confirmed()));
  });
});

describe("naming a record", () => {
  it.each([
    [[], [], "0001"],
    [["0000-template.md", "README.md"], [], "0001"],
    [["9-a.md", "10-b.md"], [], "11"],
    [["ADR-041-a.md"], ["ADR-043-b.md"], "ADR-044"],
    [["2025-03-01-a.md", "20250301-b.md"], [], "0001"],
    [["0007-a.md"], ["9999-b.md"], "0008"],
  ])("after %j and %j comes %s", (merged, proposed, next) => {
    expect(nextNumber(numbered(merged), numbered(proposed))).toBe(next);
  });

  it.each([
    ["Faut-il déplacer l'API ?", "faut-il-deplacer-lapi"],
    ["Нужен ли новый кэш?", "нужен-ли-новый-кэш"],
    ["../../.github/x.yml", "github-x-yml"],
    ["🤔?", "decision"],
    ["word ".repeat(40), Array(12).fill("word").join("-")],
  ])("%j becomes %s", (question, slug) => {
    expect(slugOf(question)).toBe(slug);
  });
});

import { pino } from "pino";
import { describe, expect, it, onTestFinished } from "vitest";
import { fileDecision } from "../../src/decisions/filing.ts";
import { recordName, slugOf } from "../../src/decisions/naming.ts";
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
const pathOf = (number) => `docs/decisions/${number}-move-to-postgres.md`;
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

  it("names a record by its date, and finds it again though it is not the last", async () => {
    const { repo, github } = await startRepo({ "docs/decisions/20990110-logs.md": "# Logs" });
    const day = /^date: (.*)/m.exec(decisionRecord(confirmed()))[1].replaceAll("-", "");
    const filing = await fileDecision(repo, confirmed());
    expect(filing.path).toBe(pathOf(day));
    expect(await fileDecision(connectRepo(github), confirmed())).toEqual(filing);
  });

  it("looks into few of 100 open pull requests, and those that matter", async () => {
    const { repo, github } = await startRepo();
    await fileDecision(repo, { ...confirmed(), number: 13 });
    await openPull(github, "adr/cache", "docs/decisions/0002-cache.md", "# Cache");
    for (let count = 2; count < 100; count += 1) await openPull(github, `fix-${count}`, "a.txt", `${count}`);
    github.takeRequests();
    expect((await fileDecision(repo, confirmed())).path).toBe(pathOf("0003"));
    expect(github.takeRequests().length).toBeLessThanOrEqual(15);
  });

  it("marks the superseded record in the same pull request, though the first try failed half-way", async () => {
    const old = "docs/decisions/0001-old.md";
    const { repo, github } = await startRepo({ [old]: "# Old\r\n\r\nStatus: accepted\r\n" });
    const recover = github.intercept(/^PUT .*old/, () => refusal(502, "Bad gateway"));
    await expect(fileDecision(repo, confirmed(), old)).rejects.toThrow();
    recover();
    await fileDecision(repo, confirmed(), old);
    await github.call("owner", "PUT", "/pulls/1/merge", {});
    expect(textOf(await github.call("owner", "GET", `/contents/${old}`))).toBe(
      "# Old\r\n\r\nStatus: Superseded by [0002](0002-move-to-postgres.md)\r\n",
    );
    expect(await github.call("owner", "GET", "/contents/docs/decisions")).toHaveLength(2);
  });

  it("gives decisions made at once their own numbers", async () => {
    const { repo } = await startRepo();
    const second = { ...confirmed(), number: 13, url: "https://github.com/acme/shop/issues/13" };
    const filings = await Promise.all([confirmed(), second].map((debate) => fileDecision(repo, debate)));
    expect(filings.map((filing) => filing.path)).toEqual([pathOf("0001"), pathOf("0002")]);
  });

  it("leaves one file when two processes number a record differently", async () => {
    const { repo, github } = await startRepo();
    const overtake = async ({ forward }) => {
      await openPull(github, "adr/cache", "docs/decisions/0001-cache.md", "# Cache");
      await fileDecision(connectRepo(github), confirmed());
      return forward();
    };
    github.intercept(/^PUT /, overtake, 1);
    expect(await fileDecision(repo, confirmed())).toEqual({ path: pathOf("0002"), url: `${github.repoUrl}/pull/2` });
    const files = await github.call("owner", "GET", "/pulls/2/files");
    expect(files.map((file) => file.filename)).toEqual([pathOf("0002")]);
  });

  it("marks a superseded record whose pull request is still open", async () => {
    const { repo, github } = await startRepo();
    await fileDecision(repo, confirmed());
    const later = ruledDuel({ options: { supersedes: 12 } }).do(OWNER, "confirm").debate;
    await fileDecision(repo, { ...later, number: 13, url: "https://github.com/acme/shop/issues/13" });
    for (const number of [2, 1]) await github.call("owner", "PUT", `/pulls/${number}/merge`, {});
    const statusOf = async (number) =>
      /^status: (.*)/m.exec(textOf(await github.call("owner", "GET", `/contents/${pathOf(number)}`)))[1];
    expect(await statusOf("0001")).toBe('"superseded by 0002-move-to-postgres.md"');
    expect(await statusOf("0002")).toBe("accepted");
  });

  it.each([
    ["GitHub Actions is not permitted to create or approve pull requests.", "actions_setting"],
    ["Resource not accessible by integration", "no_permission"],
  ])("links the branch when GitHub says: %s", async (message, because) => {
    const { repo, github } = await startRepo();
    github.intercept(/^POST .*pulls$/, () => refusal(403, message));
    const compareUrl = `${github.repoUrl}/compare/main...court/decision-12?expand=1`;
    expect(await fileDecision(repo, confirmed())).toEqual({ path: pathOf("0001"), because, compareUrl });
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
    [[], [], "0001-use-tabs"],
    [["0000-template.md", "README.md"], [], "0001-use-tabs"],
    [["adr-000-template.md"], [], "adr-001-use-tabs"],
    [["9-a.md", "10-b.md", "9999-template.md", "77-picture.png"], [], "11-use-tabs"],
    [["ADR-041-a.md"], ["ADR-043-b.md"], "ADR-044-use-tabs"],
    [["0007-a.md"], ["9999-b.md"], "0008-use-tabs"],
    [["SHOP-ADR-0001-a.md", "SHOP-ADR-0002-b.md"], [], "SHOP-ADR-0003-use-tabs"],
    [["K8S-ADR-1-a.md"], [], "K8S-ADR-2-use-tabs"],
    [["adr001_old_way.rst", "adr002_new_way.adoc"], [], "adr003_use_tabs"],
    [["ADR-001.md", "ADR-002.md"], [], "ADR-003"],
    [["0001-a", "0002-b", "images"], [], "0003-use-tabs"],
    [["0001-a.md", "notes.md", "glossary.md", "use-python-3-only.md"], [], "0002-use-tabs"],
    [["20250110-a.md", "template.md"], [], "20260302-use-tabs"],
    [["adr-2025-03-01_a.md"], [], "adr-2026-03-02_use-tabs"],
    [["2025-03-a.md"], [], "2026-03-use-tabs"],
    [["20260302-use-tabs.md"], [], "20260302-use-tabs-2"],
    [["2025-006-a.md", "2025-007-b.md"], [], "2026-001-use-tabs"],
    [["no-orm.md", "use-python-3-only.md"], [], "use-tabs"],
  ])("after %j and %j comes %s", (merged, proposed, name) => {
    expect(recordName(merged, "Use tabs?", "2026-03-02", proposed)).toBe(`${name}.md`);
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

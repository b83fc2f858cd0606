import { describe, expect, it } from "vitest";
import { Archive, rank } from "../../src/decisions/archive.ts";
import { readRecord } from "../../src/decisions/read-record.ts";
import { decisionRecord } from "../../src/render/exports/madr.ts";
import { connectRepo } from "../support/clients.ts";
import { commitFile } from "../support/commits.ts";
import { OWNER, ruledDuel, sampleDebates } from "../support/decided.ts";
import { refusal, requestLine, shop, startGitHub } from "../support/github.ts";
import { HELD_OUT, TUNING } from "./pairs.ts";

const nothingWithheld = async () => () => false;

const past = (debateId, question, decision = "Yes.") => ({
  debateId,
  url: `https://github.com/acme/shop/issues/${debateId}`,
  question,
  decision,
  state: "confirmed",
  date: "2026-03-02",
});

function archiveOf(debates) {
  const archive = new Archive(undefined, nothingWithheld);
  for (const debate of debates) archive.remember(debate);
  return archive;
}

async function startRepo(files = {}) {
  const github = await startGitHub({ repos: [shop({ files })] });
  return { github, repo: connectRepo(github) };
}

const NYGARD =
  "# 3. Cache search results\n\nDate: 2024-05-01\n\n## Status\n\nSuperseded by [9](9.md)\n\n## Context\n\nSlow.\n\n## Decision\n\nCache for a minute.\n";

describe("reading a record", () => {
  it.each([
    ["a.md", NYGARD, ["Cache search results", "Cache for a minute.", "superseded", "2024-05-01"]],
    [
      "a.md",
      '# Pick a logger\r\n\r\n* Status: accepted\r\n* Date: 2021-01-02\r\n\r\n## Decision Drivers\r\n\r\nSpeed\r\n\r\n## Decision Outcome\r\n\r\nChosen option: "pino", because it is fast.',
      ["Pick a logger", '"pino", because it is fast.', "accepted", "2021-01-02"],
    ],
    [
      "a.md",
      '---\n# a comment\nstatus: "rejected"\ndate: 2025-06-07\n---\n# ADR-012: Use **gRPC**\n\n## Decision Outcome\n\n<!-- hidden -->\n\nWe stay on HTTP.',
      ["Use gRPC", "We stay on HTTP.", "rejected", "2025-06-07"],
    ],
    [
      "a.md",
      "Time zones\n===\n\n**Status:** Draft\n\nEverything is UTC.",
      ["Time zones", "Everything is UTC.", "draft", undefined],
    ],
    ["d/0004-no-orm.md", "We write SQL by hand.", ["no orm", "We write SQL by hand.", "recorded", undefined]],
  ])("%s %j", (path, text, expected) => {
    const { question, decision, state, date } = readRecord(path, text);
    expect([question, decision, state, date]).toEqual(expected);
  });

  it("reads Court's own, with the override as the decision", () => {
    const { debate } = ruledDuel().do(OWNER, "override", { text: "Stay on Redis.", reason: "No time." });
    expect(readRecord("a.md", decisionRecord(debate))).toMatchObject({
      question: debate.question,
      decision: expect.stringContaining("Stay on Redis"),
      state: "accepted",
      debateUrl: debate.url,
    });
  });
});

describe("the archive", () => {
  it("replaces and forgets a debate by its id", () => {
    const archive = archiveOf([past(1, "Postgres for the queue?"), past(1, "Kafka for the queue?")]);
    expect(archive.search("postgres")).toEqual([]);
    for (const query of ["queues", "kafk", "Kafka!"])
      expect(archive.search(query)).toEqual([past(1, "Kafka for the queue?")]);
    archive.forget(1);
    expect([archive.has(1), archive.search("queue"), archive.search("")]).toEqual([false, [], []]);
  });

  it("follows the folder, fetching only what changed", async () => {
    const { repo, github } = await startRepo({
      "adr/0003-cache.md": NYGARD,
      "adr/api/0001-versions.md": "# Version the API by date",
      "adr/README.md": "# Cache of links",
      "adr/adr-template.md": "# Cache title here",
      "secret.md": "# Cache password",
    });
    const archive = new Archive(repo, nothingWithheld);
    await archive.syncFolder("adr");
    const link = `${github.repoUrl}/blob/main/adr/0003-cache.md`;
    expect(archive.search("cache")).toEqual([
      {
        url: link,
        question: "Cache search results",
        decision: "Cache for a minute.",
        state: "superseded",
        date: "2024-05-01",
      },
    ]);
    expect(archive.search("versioning")).toHaveLength(1);

    await commitFile(github, "adr/0003-cache.md", NYGARD.replace("a minute", "an hour"));
    github.takeRequests();
    await Promise.all([archive.syncFolder("adr"), archive.syncFolder("adr")]);
    const requests = github.takeRequests().map(requestLine);
    expect(requests.filter((request) => request.includes(".md"))).toEqual([
      "GET /repos/acme/shop/contents/adr/0003-cache.md?ref=main",
    ]);
    expect(archive.related("Stop caching search results?", "")).toEqual([
      { title: "Cache search results", url: link, decision: "Cache for an hour.", state: "superseded" },
    ]);
    await archive.syncFolder("missing");
    expect(archive.search("cache")).toEqual([]);
  });

  it("reads a large folder in instalments, newest first", async () => {
    const { repo } = await startRepo({ "adr/0001-a.md": "# Cache pages", "adr/0002-b.md": "# Cache images" });
    const archive = new Archive(repo, nothingWithheld);
    await archive.syncFolder("adr", 1);
    expect(archive.search("cache").map((found) => found.question)).toEqual(["Cache images"]);
    await archive.syncFolder("adr", 1);
    expect(archive.search("cache")).toHaveLength(2);
  });

  it("picks up after a failure", async () => {
    const { repo, github } = await startRepo({ "adr/0003-cache.md": NYGARD });
    const archive = new Archive(repo, nothingWithheld);
    const recover = github.intercept(/\.md$/, () => refusal(401, "Bad credentials"));
    await expect(archive.syncFolder("adr")).rejects.toThrow();
    recover();
    await archive.syncFolder("adr");
    expect(archive.search("cache")).toHaveLength(1);
  });

  it("lists a debate and its record once", async () => {
    const { debate } = ruledDuel().do(OWNER, "confirm");
    const { repo } = await startRepo({ "adr/0001-queue.md": decisionRecord(debate), "adr/0003-cache.md": NYGARD });
    const archive = new Archive(repo, nothingWithheld);
    await archive.syncFolder("adr");
    archive.remember(past(12, debate.question));
    archive.remember({ ...past(13, "Cache search results?"), file: "adr/0003-cache.md" });
    const ids = (query) => archive.search(query).map((found) => found.debateId);
    expect([ids("queue"), ids("vacuuming"), ids("cache results minute")[0]]).toEqual([[12], [12], 13]);
    expect(ids("results")).toEqual([13]);
    archive.forget(12);
    expect(ids("queue")).toEqual([undefined]);
  });

  it("searches 1,000 decisions with no request, and offers three at most", async () => {
    const { repo, github } = await startRepo();
    const archive = new Archive(repo, nothingWithheld);
    for (let id = 1; id <= 1_000; id += 1) archive.remember(past(id, `Should shard s${id} use read replicas?`));
    expect(archive.search("replicas of s417")[0].debateId).toBe(417);
    expect(archive.related("More read replicas for shard s417?", "")).toHaveLength(3);
    expect(github.takeRequests()).toEqual([]);
  });

  it("ranks candidates by their words", () => {
    const texts = ["Should we use tabs?", "Queue depth alerts", "Move the job queue to Postgres"];
    const candidates = texts.map((text, id) => ({ id, text }));
    expect(rank("Should we use Kafka for job queues?", candidates, 2)).toEqual([2, 1]);
  });
});

describe("precedent", () => {
  function measure(rows) {
    const archive = archiveOf(rows.map(([question, decision], id) => past(id, question, decision)));
    const titles = (question) => archive.related(question, "").map((precedent) => precedent.title);
    const missed = rows.filter(([question, , later]) => !titles(later).includes(question)).map((row) => row[2]);
    const wrong = rows.flatMap(([question, , later, alike]) => [
      ...titles(later)
        .filter((title) => title !== question)
        .map(() => later),
      ...titles(alike).map(() => alike),
    ]);
    return { missed, wrong };
  }

  it("on the tuning pairs", () => {
    expect(measure(TUNING)).toMatchInlineSnapshot(`
      {
        "missed": [],
        "wrong": [],
      }
    `);
  });

  it("on the held-out pairs", () => {
    expect(measure(HELD_OUT)).toMatchInlineSnapshot(`
      {
        "missed": [
          "Should the storefront become a single-page app?",
          "Relicense the SDK under the AGPL?",
          "Is error tracking worth its bill?",
        ],
        "wrong": [
          "Limit each account to one email address?",
          "Self-host the CI runners?",
        ],
      }
    `);
  });

  it("uses the description when the question says little", () => {
    const archive = archiveOf([past(1, "Should the job queue move to Postgres?")]);
    expect(archive.related("Kafka now?", "")).toEqual([]);
    expect(archive.related("Kafka now?", "The Postgres job queue is falling behind.")).toHaveLength(1);
  });

  it("relates outside debates only where the question is the same", ({ skip }) => {
    const questions = sampleDebates().map((sample) => sample.question);
    skip(questions.length === 0, "the outside debates are absent");
    for (const [own, question] of questions.entries()) {
      const others = questions.map((each, id) => past(id, each)).filter(({ debateId }) => debateId !== own);
      const related = archiveOf(others).related(question, "");
      const twins = others.filter((other) => other.question === question);
      expect(related.map(({ url }) => url).sort()).toEqual(twins.map(({ url }) => url).sort());
    }
  });
});

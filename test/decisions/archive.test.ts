import { describe, expect, it } from "vitest";
import { Archive } from "../../src/decisions/archive.ts";
import { rank } from "../../src/decisions/word-index.ts";
import { debateName } from "../../src/render/exports/local-links.ts";
import { decisionRecord } from "../../src/render/exports/madr.ts";
import { LOCAL, OWNER, ruledDuel, ruledHearing, sampleDebates } from "../support/decided.ts";
import { HELD_OUT, TUNING } from "./pairs.ts";

const past = (debateId, question, decision = "Yes.") => ({
  debateId,
  url: `https://github.com/acme/shop/issues/${debateId}`,
  question,
  decision,
  state: "confirmed",
  date: "2026-03-02",
});

function archiveOf(debates, files = {}) {
  const archive = new Archive();
  for (const debate of debates) archive.remember(debate);
  for (const [path, text] of Object.entries<string>(files)) archive.keepRecord(path, path, text);
  return archive;
}

const record = (title, status = "Accepted") => `# ${title}\n\n## Status\n\n${status}\n\n## Decision\n\nDo so.\n`;
const listed = (precedents) => precedents.map(({ url, state }) => `${url.split("/").at(-1)} ${state}`);

describe("the archive", () => {
  it("replaces and forgets a debate by its id", () => {
    const archive = archiveOf([past(1, "Postgres for the queue?"), past(1, "Kafka for the queue?")]);
    expect(archive.search("postgres")).toEqual([]);
    for (const query of ["queues", "kafk", "Kafka!"])
      expect(archive.search(query)).toEqual([past(1, "Kafka for the queue?")]);
    archive.forget(1);
    expect([archive.search("queue"), archive.search("")]).toEqual([[], []]);
  });

  it("lists a debate and its record once, with the status that people have given the record", () => {
    const { debate } = ruledDuel().do(OWNER, "confirm");
    const archive = archiveOf([past(12, debate.question)], { "1.md": decisionRecord(debate) });
    expect(["queue", "vacuuming"].map((query) => listed(archive.search(query)))).toEqual([
      ["12 confirmed"],
      ["12 confirmed"],
    ]);
    archive.keepRecord("1.md", "1.md", decisionRecord(debate).replace("accepted", "deprecated"));
    expect(listed(archive.search("queue"))).toEqual(["12 deprecated"]);
    archive.forget(12);
    expect(listed(archive.search("queue"))).toEqual(["1.md deprecated"]);
  });

  it.each([
    ["confirmed", "proposed", "12 confirmed"],
    ["proposed", "accepted", "12 accepted"],
    ["proposed", "proposed", "12 proposed"],
  ])("lists a %s hearing of a checkout and its %s record once, on any port", (state, status, shown) => {
    const { debate } = ruledHearing({ home: LOCAL });
    const url = debate.url.replace("3000", "4000");
    const hearing = { ...past(12, debate.question), url, name: debateName({ ...debate, url }), state };
    const archive = archiveOf([hearing], { "1.md": decisionRecord(debate).replace("proposed", status) });
    expect(listed(archive.search("localhost"))).toEqual([shown]);
  });

  it("finds one of 1,000 decisions, and offers three at most", () => {
    const archive = archiveOf(
      Array.from({ length: 1_000 }, (_, id) =>
        past(id, `Should shard s${id}x of cluster c${id % 9}x use read replicas?`),
      ),
    );
    expect(archive.search("replicas of s417x")[0].debateId).toBe(417);
    expect(archive.related("More read replicas for c3x?", "")).toHaveLength(3);
    expect(archive.candidates("More read replicas?", "")).toHaveLength(10);
  });

  it("ranks candidates by their words", () => {
    const texts = ["Should we use tabs?", "Queue depth alerts", "Move the job queue to Postgres"];
    const candidates = texts.map((text, id) => ({ id, text }));
    expect(rank("Should we use Kafka for job queues?", candidates, 2)).toEqual([2, 1]);
  });
});

describe("what no longer stands", () => {
  const related = (old, later = record("Keep nothing in memory")) =>
    listed(
      archiveOf([], { "0003-a.md": record("Cache in Memcached", old), "0009-b.md": later }).related(
        "Cache in Memcached?",
        "",
      ),
    );

  it.each([
    "Superseded by [the next](0009-b.md)",
    "Accepted\n\nSuperseded by [9](0009-renamed.md)",
    "Superseded by ADR-0009 on 2024-03-03",
    "Superseded by 9",
    "Superseded by:\n\n- [the next](./0009-b.md#decision)",
  ])("%j comes behind its successor", (status) => {
    expect(related(status)).toEqual(["0009-b.md accepted", "0003-a.md superseded"]);
  });

  it("is not sent to a record that only shares a number with another repository's", () => {
    expect(related("Superseded by [9](https://example.com/0009-other.md)")).toEqual(["0003-a.md superseded"]);
  });

  it.each([
    ["Accepted\n\nSupersedes [3](0003-a.md)", ["0009-b.md accepted", "0003-a.md superseded"]],
    ["Accepted, supersedes ADR-3", ["0009-b.md accepted", "0003-a.md superseded"]],
    ["Proposed\n\nSupersedes [3](0003-a.md)", ["0003-a.md accepted"]],
    ["Accepted\n\nSupersedes part of [3](0003-a.md)", ["0003-a.md accepted"]],
    ["Accepted\n\n```\nSupersedes [3](0003-a.md)\n```", ["0003-a.md accepted"]],
    ["Accepted\n\nSupersedes 3 older habits", ["0003-a.md accepted"]],
  ])("where only the later record says %j", (status, expected) => {
    expect(related("Accepted", record("Keep nothing in memory", status))).toEqual(expected);
  });

  it("follows a line of successors to its end, and out of a circle", () => {
    const debates = [
      { ...past(1, "Memcached?"), supersededBy: 2 },
      { ...past(2, "Redis?"), supersededBy: 3 },
      past(3, "Valkey?"),
    ];
    expect(listed(archiveOf(debates).search("memcached"))).toEqual(["3 confirmed", "2 superseded", "1 superseded"]);
    expect(related("Superseded by 9", record("Other", "Superseded by 3"))).toHaveLength(2);
  });
});

describe("precedent", () => {
  const titled = (...titles) =>
    archiveOf([], Object.fromEntries(titles.map((title, at) => [`${at}.md`, record(title)])));

  it("counts a word for little that every record has", () => {
    const archive = titled("Acme Shop - Payments", "Acme Shop - Images", "Acme Shop - Logs");
    expect(archive.related("Should Acme Shop have a mascot?", "")).toEqual([]);
    expect(listed(archive.related("Should Acme Shop keep logs for a year?", ""))).toEqual(["2.md accepted"]);
  });

  it.each([[[]], [["Use tabs", "Log as JSON"]]])("counts one rare word for enough, beside %j", (others) => {
    const archive = titled("Minimum supported Ruby version", ...others);
    expect(listed(archive.related("Should we drop Ruby 3.1?", ""))).toEqual(["0.md accepted"]);
  });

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
          "Should commits be signed?",
          "Limit each account to one email address?",
          "Should support calls be recorded?",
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

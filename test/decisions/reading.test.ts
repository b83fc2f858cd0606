import { describe, expect, it } from "vitest";
import { standingOf } from "../../src/debate/precedent.ts";
import { readRecord } from "../../src/decisions/reading/read-record.ts";
import { isRecordPath } from "../../src/decisions/record-paths.ts";
import { supersedeRecord } from "../../src/decisions/supersede-record.ts";
import { decisionRecord } from "../../src/render/exports/madr.ts";
import { decodeText } from "../../src/text/decode.ts";
import { OWNER, ruledDuel } from "../support/decided.ts";

const status = (text) => `# 1. Cache\n\n## Status\n\n${text}\n\n## Decision\n\nCache.\n`;
const asSaved = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;

/** One decision in each template, with the status that `STATUS` stands for. */
const TEMPLATES = [
  [
    "a.md",
    "# 3. Use tabs\n\nDate: 2025-02-03\n\n## Status\n\nSTATUS\n\n## Context\n\nFiles differ.\n\n## Decision\n\nAll tabs.\n",
  ],
  [
    "a.md",
    "---\n# a comment\nstatus: 'STATUS'\ndate: 2025-02-03\n---\n# ADR-012: Use **tabs**\n\n## Decision Outcome\n\n<!-- hidden -->\n\nAll tabs.\n",
  ],
  ["a.md", '+++\ntitle = "Use tabs"\nstatus = "STATUS"\ndate = 2025-02-03\n+++\nAll tabs.\n'],
  [
    "a.md",
    "# Use tabs\n\n* Status: STATUS <!-- optional -->\n* Date: 3 February 2025\n\n## Decision Drivers\n\nSpeed\n\n## 4. Decision\n\nAll tabs.\n",
  ],
  ["a.md", "Use tabs\n===\n\n**Status:** STATUS  \n**Date**: Feb 3rd, 2025\n\nAll tabs."],
  ["a.md", "# Use tabs\n\n**Status: STATUS** · Date: 03.02.2025\n\n**Decision:** All tabs.\n"],
  [
    "a.md",
    "# Use tabs\n\n|            |            |\n| ---------- | ---------- |\n| Date       | 2025-02-03 |\n| Status     | STATUS   |\n\nAll tabs.\n",
  ],
  ["a.md", "# Use tabs\n\n| Date       | 2025-02-03 |\n| Status     | STATUS   |\n\nAll tabs.\n"],
  [
    "a.md",
    "# Use tabs\n\n| Status | Date | Author |\n|-|-|-|\n| STATUS | 2025/02/03 | Kim |\n\n## Proposal\n\nAll tabs.\n",
  ],
  [
    "a.md",
    "# Use tabs\n\n<table>\n<tr><td>Status</td><td>STATUS</td></tr>\n<tr><td>Date</td><td>2025-02-03</td></tr>\n</table>\n\nAll tabs.\n",
  ],
  ["20250203-a.md", "# Use tabs\n\n**Status**\n\nSTATUS\n\n**Decision**\n\nAll tabs.\n"],
  [
    "a.rst",
    ".. _ADR-3:\n\n3. Use tabs\n###########\n\nStatus\n******\n\n**STATUS** *2025-02-03*\n\nDecision\n********\n\nAll ``tabs``.\n\n.. code-block:: yaml\n\n   status: draft\n",
  ],
  [
    "a.rst",
    "========\nUse tabs\n========\n\n:Status: STATUS\n:Date: 2025-02-03\n\n.. status: draft\n\nDecision\n========\n\nAll `tabs <https://example.com>`_.\n",
  ],
  [
    "a.rst",
    "Use tabs\n========\n\n.. list-table::\n\n   * - Status\n     - STATUS\n   * - Created\n     - 2025-02-03\n\nDecision\n--------\n\nAll tabs.\n",
  ],
  [
    "a.rst",
    "Use tabs\n========\n\n======  ==========\nStatus  STATUS\nDate    2025-02-03\n======  ==========\n\nAll tabs.\n",
  ],
  [
    "a.adoc",
    "= 3. Use tabs\n\nDate: 2025-02-03\n\n== Status\n\n*STATUS*\n\n== Decision\n\n// hidden\nAll https://example.com[tabs].\n\n[source]\n----\nstatus: draft\n----\n",
  ],
  ["a.adoc", "= Use tabs\n:status: STATUS\n:revdate: 2025-02-03\n:toc:\n\n== Decision\n\nAll _tabs_.\n"],
  ["a.adoc", '= Use tabs\n\n[cols="1,1"]\n|===\n|Status\n|STATUS\n\n|Date\n|2025-02-03\n|===\n\nAll tabs.\n'],
  ["a.adoc", "= Use tabs\n\nStatus:: STATUS\nDate:: 2025-02-03\n\n== Decision\n\nAll tabs.\n"],
];
const TABS = { question: "Use tabs", decision: "All tabs.", date: "2025-02-03" };

describe("reading a record", () => {
  it.each(TEMPLATES)("%s %j", (path, template) => {
    const text = template.replace("STATUS", "On hold");
    expect(readRecord(path, text)).toMatchObject({ ...TABS, state: "on hold" });
    expect(readRecord(path, asSaved(text))).toEqual(readRecord(path, text));
  });

  it.each([
    [status("Rejected"), "rejected"],
    [status("Accepted\n\nSuperseded by [9](0009-x.md)"), "superseded"],
    [status("Accepted, but later superceded by ADR 9"), "superseded"],
    [status("Accepted\n\nSupersedes [2](0002-x.md)\n\nAmended by [9](0009-x.md)"), "accepted"],
    [status("Accepted\n\nRejected alternatives are below."), "accepted"],
    [status("Accepted. Partially superseded by 9."), "partly_superseded"],
    [status("~~Accepted~~ ❌ Deprecated"), "deprecated"],
    [status("Accepted, supersedes ADR 2 (deprecated)"), "accepted"],
    [status("Proposed → Accepted"), "accepted"],
    [status("- 2021-04-01: accepted\n- 2020-01-01: rejected"), "accepted"],
    [status("- [ ] Accepted\n- [x] Proposed\n- [ ] Rejected"), "proposed"],
    [status("Not accepted"), "rejected"],
    [status("Отклонено"), "rejected"],
    [status("Hyväksytty"), undefined],
    ["---\ntitle: Cache: why not\nstatus: [superseded](9.md) by 9\n---\nCache.", "superseded"],
    ["---\nstatus: accepted\nsuperseded-by:\n---\nCache.", "accepted"],
    ["---\nstatus: accepted\nsuperseded_by: 9\n---\nCache.", "superseded"],
    ["# Cache\n\n> **Note:** This ADR has been superseded by [9](9.md).\n\nStatus: accepted", "superseded"],
    ["# [Deprecated] Cache\n\nCache.", "deprecated"],
    ["# Cache\n\n## Status: withdrawn\n\nCache.", "rejected"],
    ["# Cache\n\nDeprecated in Node 20, the old cache must go.", "accepted"],
  ])("%j stands as %s", (text, standing) => {
    expect(standingOf(readRecord("a.md", text).state)).toBe(standing);
  });

  it.each([
    ["a.md", "# Cache\n\n```yaml\nstatus: rejected\n```"],
    ["a.md", "# Cache\n\n    status: rejected\n\n<!--\nStatus: rejected\n-->"],
    ["a.md", "# Cache\n\n## Options\n\n### Redis\n\nStatus: rejected"],
    ["a.rst", "Cache\n=====\n\nAs in::\n\n   status: rejected\n"],
    ["a.adoc", "= Cache\n\n////\nStatus: rejected\n////\n"],
    ["a.adoc", "= Cache\n\nAs in\n\n status: rejected\n"],
  ])("%s %j has no status", (path, text) => {
    expect(readRecord(path, text).state).toBe("recorded");
  });

  it.each([
    [
      "## Status\n\nAccepted\n\n## Context\n\nFiles differ.\n\n## Proposal\n\nEvery file uses tabs.",
      "Every file uses tabs.",
    ],
    ["## Status\n\nAccepted\n\n## Context\n\nFiles differ.\n\n## What we do\n\nTabs.", "Tabs."],
    [
      '## Decision Outcome\n\nChosen option: "Biome", because\n\n- it is one tool\n- it is fast\n\n### Consequences\n\nNone.',
      '"Biome", because it is one tool; it is fast',
    ],
    ["## Decision\n\n### Stores\n\nOne each.\n\n## Consequences\n\nNone.", "Stores: One each."],
    ["Decision: we will use tabs.\n\n## Notes\n\nNone.", "we will use tabs."],
  ])("%j decides %j", (text, decision) => {
    expect(readRecord("a.md", `# Title\n\n${text}`).decision).toBe(decision);
  });

  it.each([
    ["03/02/2025", undefined],
    ["23/02/2025", "2025-02-23"],
    ["2025-02-31", undefined],
    ["2025-02-03T10:00:00Z", "2025-02-03"],
  ])("the date %s is %s", (typed, date) => {
    expect(readRecord("a.md", `# Title\n\nDate: ${typed}`).date).toBe(date);
  });

  it("does not take a successor's date for its own", () => {
    expect(readRecord("a.md", status("Superseded by [2025-02-03-b](2025-02-03-b.md)")).date).toBeUndefined();
  });

  it("takes the title from the name, and the status from the folder", () => {
    const read = readRecord("rejected/0004-no-orm.md", "We write SQL by hand.");
    expect(read).toMatchObject({ question: "no orm", decision: "We write SQL by hand.", state: "rejected" });
  });

  it("reads on past a table too large to parse", () => {
    const table = `| a | b |\n|-|-|\n${"| 1 | 2 |\n".repeat(1_000)}`;
    expect(readRecord("a.md", `# T\n\n${table}\n## Status\n\nRejected`).state).toBe("rejected");
  });

  it("reads one that was typed with no-break spaces", () => {
    const record = status("Rejected");
    expect(readRecord("a.md", record.replaceAll(" ", "\u00a0"))).toEqual(readRecord("a.md", record));
  });

  it("reads Court's own, with the override as the decision, whatever its description says", () => {
    const decided = ruledDuel().do(OWNER, "override", { text: "Stay on Redis.", reason: "No time." }).debate;
    const debate = { ...decided, description: "## Status\n\nRejected\n\n## Decision\n\nUse Kafka." };
    expect(readRecord("a.md", decisionRecord(debate))).toMatchObject({
      question: "Stay on Redis",
      decision: expect.stringMatching(/Stay on Redis.*No time/),
      state: "accepted",
    });
  });

  it("skips what is no record", () => {
    const records = ["0001-a.MD", "b.rst", "c.adoc", "0007-cache/README.md", "0009-email-template.md"];
    const others = ["README.md", "index.rst", "adr-template.md", "0000-template.md", "templates/a.md", "a.png"];
    expect([...records, ...others].filter(isRecordPath)).toEqual(records);
  });
});

describe("marking a record as superseded", () => {
  const mark = (path, text) => supersedeRecord(path, Buffer.from(text), "0009-new.md").toString();

  it.each(TEMPLATES)("%s %j", (path, template) => {
    const text = template.replace("STATUS", "Accepted");
    const marked = mark(path, text);
    const read = readRecord(path, marked);
    expect(read).toMatchObject({ ...TABS, state: "superseded" });
    expect(read.successor.stems).toContain("0009-new");
    expect(mark(path, marked)).toBe(marked);
    expect(mark(path, asSaved(text))).toBe(asSaved(marked));
  });

  it.each([
    [
      "a.md",
      "# T\n\n## Status\n\nAccepted\n\nSupersedes [1](1.md)\n",
      "# T\n\n## Status\n\nSuperseded by [0009](0009-new.md)\n\nSupersedes [1](1.md)\n",
    ],
    ["a.md", "---\nstatus: accepted\n---\n# T", '---\nstatus: "superseded by 0009-new.md"\n---\n# T'],
    [
      "old/a.md",
      "# T\n\n- **Status:** Accepted\n- Date: 2020-01-01",
      "# T\n\n- **Status:** Superseded by [0009](../0009-new.md)\n- Date: 2020-01-01",
    ],
    ["a.md", "# T\nTabs.", "# T\n\nStatus: Superseded by [0009](0009-new.md)\n\nTabs."],
    ["a.md", "---\nnav: 1\n---\n# T\n", '---\nnav: 1\nstatus: "superseded by 0009-new.md"\n---\n# T\n'],
    ["a.md", "Tabs.", "Status: Superseded by [0009](0009-new.md)\n\nTabs."],
    ["a.rst", "Status\n------\n\n**Accepted**\n", "Status\n------\n\nSuperseded by `0009 <0009-new.md>`__\n"],
    ["a.adoc", "= T\n:toc:\n\nTabs.", "= T\n:toc:\n\nStatus: Superseded by link:0009-new.md[0009]\n\nTabs."],
  ])("%s %j", (path, text, marked) => {
    expect(mark(path, text)).toBe(marked);
  });

  it("keeps the encoding", () => {
    const text = "# Café\n\nStatus: accepted\n";
    const marked = mark("a.md", text);
    const again = (bytes) => supersedeRecord("a.md", bytes, "0009-new.md");
    expect(again(Buffer.from(text, "latin1")).toString("latin1")).toBe(marked);
    const wide = Buffer.from(`\ufeff${text}`, "utf16le");
    expect([decodeText(again(wide)), decodeText(again(wide.swap16()))]).toEqual([marked, marked]);
  });
});

import type { DecidedDebate } from "../clerk/repo/decided.ts";
import { type Anchor, distinctAnchors } from "../debate/anchors.ts";
import { standingOf } from "../debate/precedent.ts";
import { urlBeside } from "../debate/state/debate.ts";
import { Archive } from "../decisions/archive.ts";
import type { GroundedRecord } from "./base.ts";

/** One decision: a debate, a record, or a debate with the record that it left. */
export interface Decision {
  debate?: DecidedDebate;
  record?: GroundedRecord;
  anchors: Anchor[];
}

/** A debate's address. Its number would not do, since a checkout and GitHub each have a debate 1. */
function addressOf(urlOfNeighbour: string, number: number): string {
  return urlBeside(urlOfNeighbour, { number });
}

/** Each once, records in their order and then debates in theirs. */
export function decisionsOf(debates: DecidedDebate[], records: GroundedRecord[]): Decision[] {
  const byName = new Map(debates.map((debate) => [debate.name ?? debate.url, debate]));
  const filed = records.map((record) => {
    const debate = byName.get(record.debateUrl ?? "");
    return { debate, record, anchors: distinctAnchors([...(debate?.anchors ?? []), ...record.anchors]) };
  });
  const hasRecord = new Set(filed.map(({ debate }) => debate));
  const unfiled = debates.filter((debate) => !hasRecord.has(debate)).sort((a, b) => a.number - b.number);
  return [...filed, ...unfiled.map((debate) => ({ debate, anchors: debate.anchors }))];
}

/** A record's title and decision, for those of `some` that stand. Only they, and what may replace them, are parsed. */
export function standingAmong(some: Decision[], all: Decision[]): Map<Decision, { title: string; text: string }> {
  const archive = new Archive();
  const asked = new Set(some);
  // The later of two debates may be the first to say that one replaces the other.
  const replaced = new Set(
    all.flatMap(({ debate }) => (debate?.supersedes ? addressOf(debate.url, debate.supersedes) : [])),
  );
  for (const [debateId, decision] of all.entries()) {
    const { debate, record } = decision;
    if (record && (asked.has(decision) || record.maySupersede.length > 0))
      archive.keepRecord(record.path, record.url, record.text);
    if (!debate || !(asked.has(decision) || debate.supersedesRecord)) continue;
    const { url, name, question, text, supersedesRecord } = debate;
    const isReplaced = debate.isSuperseded || replaced.has(addressOf(url, debate.number));
    const state = isReplaced ? "superseded" : "confirmed";
    archive.remember({ debateId, url, name, question, decision: text, state, date: "", supersedesRecord });
  }
  return new Map(
    some.flatMap((decision) => {
      const { debate, record } = decision;
      const found = archive.find(debate ? all.indexOf(decision) : (record?.path ?? ""));
      if (!found || standingOf(found.state) !== "accepted") return [];
      return [[decision, { title: found.question, text: found.decision }]];
    }),
  );
}

import type { Exhibit } from "../debate/evidence.ts";
import { shorten } from "../text/clean.ts";
import { findReferences, leavesRepo, type Reference } from "./references.ts";
import type { Sources } from "./sources.ts";

export interface PinInput {
  description: string;
  issue: { number: number; isPull: boolean };
  ownerHasAccess: boolean;
}

const MAX_EXHIBITS = 10;
const MAX_LOOKUPS = 20;
const NAME_LENGTH = 200;

export async function pinExhibits(sources: Sources, input: PinInput): Promise<Exhibit[]> {
  const { issue, description, ownerHasAccess } = input;
  const own: Reference[] = issue.isPull ? [{ kind: "issue", number: issue.number, sure: true }] : [];
  const named = findReferences(description).filter(
    (reference) => reference.kind === "file" || reference.home || reference.number !== issue.number,
  );
  const references = [...own, ...shortlist(named)];
  if (references.length === 0) return [];

  const info = await sources.reader.facts("fresh");
  const barred = info.private && !ownerHasAccess;
  const exhibits = new Map<string, Exhibit>();
  let head: string | undefined;
  const headCommit = async (): Promise<string | undefined> => {
    head ??= await sources.reader.tipOf(info.defaultBranch);
    return head;
  };
  const pin = async (reference: Reference): Promise<Exhibit> => {
    if (!(await sources.isHere(reference))) return unread(reference, "outside_repo", reference.home);
    if (reference.kind === "file" && leavesRepo(reference.path)) return unread(reference, "outside_repo");
    if (barred) return unread(reference, "no_access");
    return reference.kind === "file" ? sources.pinFile(reference, headCommit) : pinIssue(sources, reference.number);
  };

  for (const reference of references) {
    if (exhibits.size === MAX_EXHIBITS) break;
    const exhibit = await pin(reference);
    // A pull request's description speaks of the files as it leaves them.
    if (own.includes(reference)) head = exhibit.commit;
    if (!reference.sure && (exhibit.problem === "not_found" || exhibit.problem === "outside_repo")) continue;
    exhibits.set(`${exhibit.name} ${exhibit.lines} ${exhibit.commit}`, exhibit);
  }
  return [...exhibits.values()];
}

/** Each once, in order. When there are too many, those that may be mere prose go first. */
function shortlist(references: Reference[]): Reference[] {
  const distinct = new Map<string, Reference>();
  for (const reference of references) {
    const key = `${reference.home} ${reference.kind === "file" ? [reference.path, reference.lines] : reference.number}`;
    if (!distinct.get(key)?.sure) distinct.set(key, reference);
  }
  const all = [...distinct.values()];
  const kept = new Set(all.toSorted((a, b) => Number(b.sure) - Number(a.sure)).slice(0, MAX_LOOKUPS));
  return all.filter((reference) => kept.has(reference));
}

function unread(reference: Reference, problem: Exhibit["problem"], elsewhere = ""): Exhibit {
  const repo = elsewhere.split("/").slice(-2).join("/");
  if (reference.kind === "issue") {
    return { kind: "issue", name: `${shorten(repo, NAME_LENGTH)}#${reference.number}`, problem };
  }
  const path = reference.home ? reference.path.replace(/^[^/]*\//, "") : reference.path;
  return { kind: "file", name: shorten(repo ? `${repo}/${path}` : path, NAME_LENGTH), lines: reference.lines, problem };
}

async function pinIssue(sources: Sources, number: number): Promise<Exhibit> {
  const name = `#${number}`;
  const issue = await sources.issue(number);
  if (!issue) return { kind: "issue", name, problem: "not_found" };
  if (!issue.isPull) return { kind: "issue", name, url: issue.url };
  const pull = await sources.reader.pull(number);
  if (!pull) return { kind: "pull", name, url: issue.url, problem: "not_found" };
  const exhibit: Exhibit = { kind: "pull", name, url: pull.url, commit: pull.head, base: pull.base };
  return { ...exhibit, problem: (await sources.of(exhibit)).problem };
}

import { pathOf } from "../debate/citation.ts";
import type { Exhibit } from "../debate/evidence.ts";
import { isSameExhibit, type PinnedCode } from "../debate/evidence.ts";
import { shorten } from "../text/clean.ts";
import { isEndOf } from "../text/place.ts";
import { heldPaths, mayNameFiles } from "./citations/held-paths.ts";
import { type Reference as AnyReference, leavesRepo } from "./citations/references.ts";
import type { Sources } from "./sources.ts";

/** The debate that exhibits are pinned for. */
export interface PinPlace {
  /** The issue that it is about. */
  issue: { number: number; isPull: boolean };
  ownerHasAccess: boolean;
  /** The debate's commit, if that is already pinned. */
  code?: PinnedCode;
}

export interface Pinned {
  code?: PinnedCode;
  exhibits: Exhibit[];
}

/** A commit or a package can be cited, and is no exhibit. */
type Reference = Extract<AnyReference, { kind: "file" | "issue" }>;

const MAX_AT_ONCE = 10;
const MAX_LOOKUPS = 40;
const NAME_LENGTH = 200;

/** A pull request is about the files as it leaves them. */
async function pinCode(sources: Sources, { issue }: PinPlace): Promise<Pinned> {
  const { workInHand, tracker } = sources;
  if (workInHand) {
    const linked = async (exhibit: Exhibit): Promise<Exhibit> =>
      exhibit.given ? { ...exhibit, url: await tracker.fileUrl(exhibit.name, exhibit.commit ?? "") } : exhibit;
    return { code: workInHand.code, exhibits: await Promise.all(workInHand.exhibits.map(linked)) };
  }
  const diff = issue.isPull ? await pinIssue(sources, issue.number) : undefined;
  const exhibits = diff ? [diff] : [];
  if (diff?.commit) return { code: { commit: diff.commit, pull: issue.number }, exhibits };
  const commit = await sources.code.head();
  return { code: commit ? { commit } : undefined, exhibits };
}

/** The code that the debate is about, and what `text` names in it. A pull request's own diff comes first. */
export async function pinExhibits(
  sources: Sources,
  place: PinPlace,
  text: string,
  referencesIn: (text: string, known: string[]) => AnyReference[],
): Promise<Pinned> {
  const { issue, ownerHasAccess } = place;
  const facts = await sources.facts("fresh");
  const barred = facts.private && !ownerHasAccess;
  const { code, exhibits }: Pinned =
    barred || place.code ? { code: place.code, exhibits: [] } : await pinCode(sources, place);
  const pin = async (reference: Reference): Promise<Exhibit> => {
    if (!(await sources.isHere(reference))) return unread(reference, "outside_repo", reference.home);
    if (reference.kind === "file" && leavesRepo(reference.path)) return unread(reference, "outside_repo");
    if (barred) return unread(reference, "no_access");
    return reference.kind === "file" ? sources.pinPath(reference, code?.commit) : pinIssue(sources, reference.number);
  };

  const tree = code && !barred && mayNameFiles(text) ? (await sources.revision(code.commit)).tree : undefined;
  const references = referencesIn(text, tree ? heldPaths(text, tree) : []).filter(
    (each) => each.kind === "file" || each.kind === "issue",
  );
  const named = references.filter((each) => each.kind === "file" || each.home || each.number !== issue.number);
  for (const reference of shortlist(named)) {
    if (exhibits.length >= MAX_AT_ONCE) break;
    if (exhibits.some((exhibit) => isGivenAs(reference, exhibit))) continue;
    const exhibit = await pin(reference);
    if (!isWrongGuess(reference, exhibit) && !exhibits.some((other) => isSameExhibit(other, exhibit)))
      exhibits.push(exhibit);
  }
  return { code, exhibits };
}

/** A file from outside the checkout goes by its name alone, whatever path the text gives it. */
function isGivenAs(reference: Reference, { given, name }: Exhibit): boolean {
  if (!given || reference.kind !== "file" || reference.home) return false;
  return isEndOf(name, reference.path) || (leavesRepo(reference.path) && isEndOf(reference.path, name));
}

/**
 * Whether words that might have been a reference turn out to be prose, which gets no mark. Where the repository may not
 * be read, an issue's number or a file's ending is taken for a reference.
 */
function isWrongGuess({ sure }: Reference, { problem, url, name }: Exhibit): boolean {
  if (sure || !problem || url) return false;
  return problem !== "no_access" || !/#\d+$|\.\w+$/.test(name);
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
  const path = pathOf(reference);
  return { kind: "file", name: shorten(repo ? `${repo}/${path}` : path, NAME_LENGTH), lines: reference.lines, problem };
}

export async function pinIssue(sources: Sources, number: number): Promise<Exhibit> {
  const name = `#${number}`;
  const issue = await sources.issue(number);
  if (!issue) return { kind: "issue", name, problem: "not_found" };
  if (!issue.isPull) return { kind: "issue", name, url: issue.url };
  const pull = await sources.tracker.pull(number);
  if (!pull) return { kind: "pull", name, url: issue.url, problem: "not_found" };
  const exhibit: Exhibit = { kind: "pull", name, url: pull.url, commit: pull.head, base: pull.base };
  return { ...exhibit, problem: (await sources.of(exhibit)).problem };
}

import { z } from "zod";
import type { Shortfall } from "./shortfalls.ts";

const ExhibitProblem = z.enum([
  "not_found",
  "binary",
  "too_large",
  "outside_repo",
  "bad_lines",
  "no_access",
  "withheld",
  "ambiguous",
  "link",
]);
export type ExhibitProblem = z.infer<typeof ExhibitProblem>;

/** The code that a debate is about. On a pull request, `commit` is its head. */
export const PinnedCode = z.object({
  commit: z.string(),
  pull: z.int().optional(),
  /** `commit` is Court's own, of a checkout's files as they were on disk, and this is the commit that they had changed. */
  uncommittedOn: z.string().optional(),
});
export type PinnedCode = z.infer<typeof PinnedCode>;

/** Something in the repo that the description or the owner names. Its content is not stored. */
export const Exhibit = z.object({
  kind: z.enum(["file", "issue", "pull", "folder", "diff"]),
  /** A path, `#12`, or `diff` for a checkout's own change. */
  name: z.string(),
  url: z.string().optional(),
  /** The commit that a file, or a pull request's head, is pinned to. */
  commit: z.string().optional(),
  /** The commit that a diff starts from. */
  base: z.string().optional(),
  lines: z.tuple([z.int(), z.int()]).optional(),
  /** A file that was handed in with the question. Its commit is Court's own, and holds only such files. */
  given: z.boolean().optional(),
  /** A folder that was named in passing. Readers get the names of its files, and not their text. */
  listOnly: z.boolean().optional(),
  /** Why it cannot be read. */
  problem: ExhibitProblem.optional(),
});
export type Exhibit = z.infer<typeof Exhibit>;

export function isSameExhibit(a: Exhibit, b: Exhibit): boolean {
  return a.name === b.name && a.commit === b.commit && String(a.lines) === String(b.lines) && a.listOnly === b.listOnly;
}

export function isDiff({ kind }: Pick<Exhibit, "kind">): boolean {
  return kind === "pull" || kind === "diff";
}

export interface ReadExhibit extends Exhibit {
  content?: string;
  /** The content was cut to the size that readers are given. */
  shortened?: boolean;
}

/** What code found when it checked a place where an argument cites or quotes the repo. */
export const Check = z.object({
  /** Such as `src/queue.ts:10-24`. */
  cited: z.string(),
  quote: z.string().optional(),
  url: z.string().optional(),
  result: z.enum(["verified", "not_found", "unchecked"]),
});

/** Where a cited text can be read again. A commit's `name` is its sha, and a run's its id. */
const CitedSource = Exhibit.extend({
  kind: z.enum([...Exhibit.shape.kind.options, "commit", "package", "run"]),
  /** An anchor, where the text is one comment. */
  comment: z.string().optional(),
  /** The login of whoever wrote that comment. */
  author: z.string().optional(),
  /** Of a package, with as much of its numbered lines as is `kept`. */
  version: z.string().optional(),
  kept: z.string().optional(),
});
export type CitedSource = z.infer<typeof CitedSource>;

export const StoredCheck = Check.extend({ source: CitedSource.optional() });
export type Check = z.infer<typeof StoredCheck>;

/** What a check found, as the key of its wording: "verified" would claim more than code can know. */
export function findingOf({
  result,
  quote,
  source,
}: Check):
  | "quote_found"
  | "comment_exists"
  | "commit_exists"
  | "run_exists"
  | "lines_exist"
  | "not_found"
  | "unchecked" {
  if (result !== "verified") return result;
  if (quote) return "quote_found";
  if (source?.kind === "commit") return "commit_exists";
  if (source?.kind === "run") return "run_exists";
  return source?.comment ? "comment_exists" : "lines_exist";
}

/** The text behind a check, as it reads now. */
export interface CitedText {
  cited: string;
  url?: string;
  text: string;
  /** Of a comment: whether its author has write access. */
  writeAccess?: boolean;
}

/** What a person wrote on an issue or in a review. */
export interface Remark {
  url: string;
  author: string;
  writeAccess: boolean;
  text: string;
}

export interface Discussion {
  /** Oldest first. */
  comments: Remark[];
  /** What was cut or left out, in words. */
  shortened?: string;
}

/** The repository at a glance, under the names that a model reads. */
export interface Outline {
  commit: string;
  files: string;
  root_files: string;
  folders: string;
  readme?: string;
}

/** What a prompt says of one look-up. */
export interface LookupHelp {
  /** The key that tells this look-up from the others. */
  key: string;
  /** A request, as JSON. */
  example: string;
  help: string;
}

/** The look-ups of one answer, parsed and ready to be made. */
export interface LookupStep {
  /** A line for each that was understood, such as "reads src/a.ts". */
  progress: string[];
  /** The results, in at most `characters`, and in fewer until `fits` takes them. */
  run(characters: number, fits: (text: string) => boolean): Promise<string>;
}

/** Answers one turn's look-ups. */
export interface Investigator {
  outline: Outline;
  /** The key of every look-up, offered here or not. */
  keys: readonly string[];
  /** Those that work where the debate is held. */
  offered: readonly LookupHelp[];
  /** Parses what a model asked for. */
  step(requests: unknown[]): LookupStep;
  /** What was read, and the files that a search showed and the argument then names. */
  filesRead(argument: string): string[];
  /** What its look-ups so far could not do. */
  readonly shortfalls: ReadonlySet<Shortfall>;
}

export const Precedent = z.object({
  title: z.string(),
  url: z.string(),
  decision: z.string(),
  /** A debate's outcome, or a record's status in its own words. */
  state: z.string(),
  date: z.string().optional(),
  /** The address of the decision that has replaced it. */
  successor: z.string().optional(),
  /** This debate would supersede it. Only then are its `reasons` given. */
  challenged: z.boolean().optional(),
  reasons: z.string().optional(),
});
export type Precedent = z.infer<typeof Precedent>;

export interface FoundDecision {
  /** Absent for a file in the decision folder that no debate produced. */
  debateId?: number;
  url: string;
  question: string;
  decision: string;
  state: string;
  date?: string;
  /** The address of the decision that has replaced it. */
  successor?: string;
}

/** Where a decision record went: a pull request, or a comment and the reason for that. */
export const Filing = z.union([
  z.object({ path: z.string(), url: z.string() }),
  z.object({
    path: z.string(),
    because: z.enum(["agent_owner", "no_write_access", "no_permission", "actions_setting"]),
    /** The record is on a branch, and this is the page where a person can open its pull request. */
    compareUrl: z.string().optional(),
  }),
]);
export type Filing = z.infer<typeof Filing>;

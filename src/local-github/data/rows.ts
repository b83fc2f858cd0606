import { z } from "zod";

const id = z.int().positive();
/** Whole seconds in ISO form, so two timestamps compare as strings. */
const timestamp = z.iso.datetime({ precision: 0 });
const inRepo = { repo: id };

const account = z.object({
  id,
  login: z.string(),
  type: z.enum(["User", "Bot"]),
  /** The access of a person who was made up on the page. No list holds them, so it is kept with what they write. */
  guest: z.enum(["write", "read"]).optional(),
});
const repo = z.object({ kind: z.literal("repo"), id, key: z.string(), createdAt: timestamp });
const label = z.object({
  kind: z.literal("label"),
  ...inRepo,
  id,
  name: z.string(),
  color: z.string().regex(/^[0-9a-f]{6}$/i),
  description: z.string().nullable(),
});
const pull = z.object({
  head: z.string(),
  base: z.string(),
  draft: z.boolean().optional(),
  merge: z.object({ sha: z.string(), headSha: z.string(), baseSha: z.string(), by: account }).optional(),
});
const issue = z.object({
  kind: z.literal("issue"),
  ...inRepo,
  id,
  number: id,
  title: z.string(),
  body: z.string().nullable(),
  author: account,
  labels: z.array(id),
  locked: z.boolean(),
  lockReason: z.string().nullable(),
  closed: z.object({ at: timestamp, by: account }).nullable(),
  stateReason: z.enum(["completed", "not_planned", "duplicate", "reopened"]).nullable(),
  pull: pull.optional(),
  createdAt: timestamp,
  updatedAt: timestamp,
});
const comment = z.object({
  kind: z.literal("comment"),
  ...inRepo,
  id,
  issue: id,
  body: z.string(),
  author: account,
  createdAt: timestamp,
  updatedAt: timestamp,
});
/** Takes a deleted comment's place, so that its id is never given out again. */
const deletion = z.object({ kind: z.literal("deletion"), ...inRepo, id, issue: id });
const event = z.object({
  kind: z.literal("event"),
  ...inRepo,
  id,
  issue: id,
  event: z.enum(["labeled", "unlabeled", "closed", "reopened", "locked", "unlocked", "merged"]),
  actor: account,
  label: label.pick({ name: true, color: true }).optional(),
  createdAt: timestamp,
});
const blob = z.object({ kind: z.literal("blob"), ...inRepo, id, sha: z.string(), base64: z.base64() });
const commit = z.object({
  kind: z.literal("commit"),
  ...inRepo,
  id,
  sha: z.string(),
  parents: z.array(z.string()),
  message: z.string(),
  author: account,
  /** Every file as a pair of path and blob sha. */
  tree: z.array(z.tuple([z.string(), z.string()])),
  createdAt: timestamp,
});
const ref = z.object({ kind: z.literal("ref"), ...inRepo, id, name: z.string(), sha: z.string() });

/** One stored fact. A later row replaces an earlier one with the same id. */
export const rowSchema = z.discriminatedUnion("kind", [
  repo,
  label,
  issue,
  comment,
  deletion,
  event,
  blob,
  commit,
  ref,
]);

/** An issue with all that belongs to it, as it passes from one store to another. */
export const wholeIssueSchema = z.object({
  issue,
  labels: z.array(label),
  comments: z.array(comment),
  events: z.array(event),
});

export type WholeIssue = z.infer<typeof wholeIssueSchema>;
export type Row = z.infer<typeof rowSchema>;
export type Account = z.infer<typeof account>;
export type Label = z.infer<typeof label>;
export type Issue = z.infer<typeof issue>;
export type Pull = Issue & { pull: z.infer<typeof pull> };
export type Comment = z.infer<typeof comment>;
export type IssueEvent = z.infer<typeof event>;
export type Commit = z.infer<typeof commit>;
export type Ref = z.infer<typeof ref>;

export function toTimestamp(ms: number): string {
  return new Date(ms).toISOString().replace(/\.\d+Z$/, "Z");
}

export function now(): string {
  return toTimestamp(Date.now());
}

import { z } from "zod";

export interface CheckoutCommit {
  sha: string;
  message: string;
  /** Epoch milliseconds. */
  committedAt: number;
  /** Every file as a pair of path and blob sha. */
  tree: [string, string][];
}

export interface FileFacts {
  mode: string;
  size: number;
}

/** What is committed in a git checkout. */
export interface CheckoutFiles {
  /** Asked afresh each time, since its owner may commit or switch branches while it is served. */
  head(): string | undefined;
  /** By its full or abbreviated sha. */
  commit(name: string): CheckoutCommit | undefined;
  factsOf(path: string, sha: string): FileFacts | undefined;
  blob(sha: string): Buffer | undefined;
  /** What a commit changed against its first parent, as git prints it. */
  diff(commit: string): string | undefined;
}

export const login = z.string().regex(/^[a-z\d][a-z\d-]{0,38}$/i, "expected up to 39 letters, digits and hyphens");
const files = z.record(z.string(), z.union([z.string(), z.custom<Buffer>(Buffer.isBuffer)]));
const repo = z.object({
  owner: login,
  name: z.string().regex(/^[\w.-]{1,100}$/),
  private: z.boolean().default(false),
  archived: z.boolean().default(false),
  hasIssues: z.boolean().default(true),
  installationId: z.int().positive().default(1),
  /** The first commit. A repository that is already in use keeps its own files. */
  files: files.default({}),
  /** Those that follow the first, each with the files that it adds or replaces. */
  commits: z.array(z.object({ message: z.string(), files })).default([]),
  /** In place of `files`: the default branch is this checkout's `HEAD`, and cannot be written to. */
  checkout: z.custom<CheckoutFiles>().optional(),
  /** The folder through which other processes hand over issues. */
  sharing: z.string().min(1).optional(),
});
const user = z.object({ login, permission: z.enum(["admin", "write", "read", "none"]) });
const webhook = z.object({ url: z.url(), secret: z.string() });

const optionsSchema = z.object({
  /** Without it, everything is kept in memory only. */
  dataFile: z.string().min(1).optional(),
  port: z.int().min(0).max(65_535).default(0),
  /** Where the caller mounts `page`. Without it, the page is served beside the API. */
  pageUrl: z.url().optional(),
  repos: z.array(repo).prefault([{ owner: "local", name: "debates" }]),
  users: z.array(user).default([
    { login: "maintainer", permission: "admin" },
    { login: "teammate", permission: "write" },
    { login: "visitor", permission: "read" },
  ]),
  /** Every login is an account, as most are on GitHub, so that a config can name people who have yet to act. */
  anyLogin: z.boolean().default(false),
  webhook: webhook.optional(),
});

export type LocalGitHubOptions = z.input<typeof optionsSchema>;
export type Options = z.output<typeof optionsSchema>;
export type RepoSeed = z.output<typeof repo>;
export type UserSeed = z.output<typeof user>;
export type Permission = UserSeed["permission"];
export type Webhook = z.output<typeof webhook>;

export function readOptions(input: LocalGitHubOptions): Options {
  const parsed = optionsSchema.safeParse(input);
  if (!parsed.success) throw new Error(`Bad options for the embedded GitHub:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

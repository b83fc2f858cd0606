import { z } from "zod";

export const Time = z.string().transform(Date.parse).pipe(z.number());
export const Body = z
  .string()
  .nullish()
  .transform((body) => (body ?? "").replace(/\r\n?/g, "\n"));

export const User = z.object({ id: z.number(), login: z.string() });
export type User = z.infer<typeof User>;

/** GitHub shows every deleted account as null or as this one shared user. */
const GHOST = "ghost";
export const Author = User.extend({ type: z.string().nullish() })
  .nullish()
  .transform((user): User | undefined => {
    if (!user || user.login === GHOST) return undefined;
    // Copilot alone lacks the ending by which bots are known.
    const lacksEnding = user.type === "Bot" && !user.login.endsWith("[bot]");
    return { id: user.id, login: lacksEnding ? `${user.login}[bot]` : user.login };
  });

export const IsInsider = z
  .string()
  .nullish()
  .transform((association) => ["OWNER", "MEMBER", "COLLABORATOR"].includes(association ?? ""));

/** Bodies have LF line ends, whatever the browser saved. Times are epoch milliseconds. */
export const Comment = z
  .object({
    id: z.number(),
    user: Author,
    body: Body,
    created_at: Time,
    updated_at: Time,
    issue_url: z.string(),
    author_association: IsInsider,
    minimized: z.unknown().optional(),
  })
  .transform((comment) => ({
    id: comment.id,
    issue: Number(comment.issue_url.split("/").at(-1)),
    author: comment.user,
    isInsider: comment.author_association,
    ...(comment.minimized ? { isHidden: true } : {}),
    body: comment.body,
    createdAt: comment.created_at,
    updatedAt: comment.updated_at,
  }));
export type Comment = z.infer<typeof Comment>;

export const LabelName = z.union([z.string(), z.object({ name: z.string() }).transform((label) => label.name)]);

export const Issue = z
  .object({
    number: z.int(),
    title: z.string(),
    body: Body,
    user: Author,
    state: z.string(),
    state_reason: z.string().nullish(),
    locked: z.boolean().default(false),
    active_lock_reason: z.string().nullish(),
    labels: z.array(LabelName).default([]),
    comments: z.int().default(0),
    html_url: z.string(),
    repository_url: z.string().optional(),
    pull_request: z.unknown().optional(),
    created_at: Time,
    updated_at: Time,
  })
  .transform((issue) => ({
    number: issue.number,
    title: issue.title,
    body: issue.body,
    author: issue.user,
    closed: issue.state === "closed",
    reopened: issue.state_reason === "reopened",
    locked: issue.locked,
    lockReason: issue.active_lock_reason ?? undefined,
    /** In lower case: GitHub ignores the case of label names. */
    labels: issue.labels.map((name) => name.toLowerCase()),
    commentCount: issue.comments,
    url: issue.html_url,
    repo: issue.repository_url?.split("/").slice(-2).join("/"),
    isPull: Boolean(issue.pull_request),
    createdAt: issue.created_at,
    updatedAt: issue.updated_at,
  }));
export type Issue = z.infer<typeof Issue>;

export const IssueEvent = z
  .object({ id: z.number(), event: z.string(), actor: Author, label: LabelName.nullish(), created_at: Time })
  .transform(({ id, event, actor, label, created_at }) => ({ id, event, actor, label, createdAt: created_at }));
export type IssueEvent = z.infer<typeof IssueEvent>;

export const RepoInfo = z
  .object({
    full_name: z.string(),
    html_url: z.string(),
    private: z.boolean(),
    has_issues: z.boolean().default(true),
    archived: z.boolean().default(false),
    default_branch: z.string().default("main"),
  })
  .transform((repo) => ({
    fullName: repo.full_name,
    url: repo.html_url,
    private: repo.private,
    hasIssues: repo.has_issues,
    archived: repo.archived,
    defaultBranch: repo.default_branch,
  }));
export type RepoInfo = z.infer<typeof RepoInfo>;

/** For a reply that Court does not read. */
export const Anything = z.unknown();

/** What the contents route has at a path: a folder's listing, or a file, a link or a submodule. */
export const PathContent = z.union([z.array(z.unknown()), z.looseObject({ type: z.string() })]);

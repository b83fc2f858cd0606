import { z } from "zod";
import { MAX_LISTED_FILES } from "./commits.ts";
import { RepoScope } from "./scope.ts";
import { Author, Body, IsInsider, Time, type User } from "./shapes.ts";
import { tolerate } from "./transport/error.ts";
import type { Purpose } from "./transport/pacer.ts";
import { PAGE_SIZE, type Pager, readAll } from "./transport/paging.ts";

const End = z.object({ ref: z.string(), sha: z.string(), repo: z.object({ full_name: z.string() }).nullish() });

const Pull = z
  .object({
    html_url: z.string(),
    title: z.string().default(""),
    head: End,
    base: End,
    state: z.string().optional(),
    draft: z.boolean().nullish(),
    user: Author,
    author_association: IsInsider,
    comments: z.int().optional(),
  })
  .transform(({ html_url, title, head, base, state, draft, user, author_association, comments }) => ({
    url: html_url,
    title,
    branch: head.ref,
    head: head.sha,
    base: base.sha,
    baseBranch: base.ref,
    isOpenForReview: state === "open" && !draft,
    author: user,
    isInsider: author_association,
    /** Absent in a list. */
    commentCount: comments,
    fromFork: head.repo?.full_name !== base.repo?.full_name,
  }));
export type Pull = z.infer<typeof Pull>;

/** A binary or very large file has no patch. */
const Change = z.object({
  filename: z.string(),
  status: z.string().optional(),
  previous_filename: z.string().nullish(),
  patch: z.string().nullish(),
});
export type Change = z.infer<typeof Change>;

const Comparison = z.object({ files: z.array(Change).default([]) });

/** A review, or one of its comments. */
export interface Review {
  anchor: string;
  author: User | undefined;
  isInsider: boolean;
  body: string;
  createdAt: number;
  path?: string;
  /** The review's outcome, or the comment's place. */
  about?: string;
}

const written = { id: z.number(), user: Author, body: Body, author_association: IsInsider };
const Summary = z.object({ ...written, state: z.string(), submitted_at: Time.nullish() });
const LineComment = z.object({ ...written, path: z.string(), line: z.int().nullish(), created_at: Time });

export class Pulls extends RepoScope {
  find(number: number): Promise<Pull | undefined> {
    const asked = this.github.read(Pull, (rest) => rest.pulls.get({ ...this.at, pull_number: number }));
    return tolerate(asked, "not_found", "forbidden");
  }

  /** The newest hundred. */
  open(): Promise<Pull[]> {
    return this.#list({ state: "open" });
  }

  /** The first that was opened from this repository's own `branch`, whatever became of it. */
  async from(branch: string): Promise<Pull | undefined> {
    const pulls = await this.#list({ state: "all", head: `${this.at.owner}:${branch}` });
    return pulls.findLast((pull) => pull.branch === branch && !pull.fromFork);
  }

  /** What a pull request changed when it ran from `base` to `head`. */
  async changes(number: number, base: string, head: string): Promise<Change[] | undefined> {
    const compared = this.github.read(Comparison, (rest) =>
      rest.repos.compareCommitsWithBasehead({ ...this.at, basehead: `${base}...${head}`, per_page: 1 }),
    );
    const comparison = await tolerate(compared, "not_found", "forbidden", "invalid");
    if (comparison && comparison.files.length < MAX_LISTED_FILES) return comparison.files;
    // The pull request's own list of files is longer, and is the same until someone pushes.
    const listed = readAll(
      this.pager(Change, (paging) => (rest) => rest.pulls.listFiles({ ...this.at, pull_number: number, ...paging })),
    );
    const files = await tolerate(listed, "not_found", "forbidden", "invalid");
    return (await this.find(number))?.head === head ? (files ?? comparison?.files) : comparison?.files;
  }

  /** A review that is still pending has no date, and is left out. If they are `required`, a refusal is an error. */
  async reviews(number: number, need: "required" | "optional" = "optional"): Promise<Review[]> {
    const pull = { ...this.at, pull_number: number };
    const tolerated = need === "required" ? "gone" : "forbidden";
    const all = async <T>(pager: Pager<T>): Promise<T[]> =>
      (await tolerate(readAll(pager), "not_found", tolerated)) ?? [];
    const [summaries, comments] = await Promise.all([
      all(this.pager(Summary, (paging) => (rest) => rest.pulls.listReviews({ ...pull, ...paging }))),
      all(this.pager(LineComment, (paging) => (rest) => rest.pulls.listReviewComments({ ...pull, ...paging }))),
    ]);
    return [
      ...summaries.flatMap(
        ({ id, user: author, author_association: isInsider, body, state, submitted_at: createdAt }) => {
          const about = `review, ${state.toLowerCase().replace("_", " ")}`;
          return createdAt ? { anchor: `pullrequestreview-${id}`, author, isInsider, body, createdAt, about } : [];
        },
      ),
      ...comments.map(
        ({ id, user: author, author_association: isInsider, body, path, line, created_at: createdAt }) => {
          const about = `on ${path}${line ? `:${line}` : ""}`;
          return { anchor: `discussion_r${id}`, author, isInsider, body, createdAt, path, about };
        },
      ),
    ];
  }

  create(purpose: Purpose, pull: { head: string; base: string; title: string; body: string }): Promise<Pull> {
    return this.github.write(purpose, Pull, (rest) => rest.pulls.create({ ...this.at, ...pull }));
  }

  async #list(filter: { state: "open" | "all"; head?: string }): Promise<Pull[]> {
    const asked = this.github.read(z.array(Pull), (rest) =>
      rest.pulls.list({ ...this.at, ...filter, per_page: PAGE_SIZE }),
    );
    return (await tolerate(asked, "not_found", "forbidden")) ?? [];
  }
}

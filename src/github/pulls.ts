import { z } from "zod";
import { RepoScope } from "./scope.ts";
import { tolerate } from "./transport/error.ts";
import type { Purpose } from "./transport/pacer.ts";
import { PAGE_SIZE } from "./transport/paging.ts";

const End = z.object({ ref: z.string(), sha: z.string(), repo: z.object({ full_name: z.string() }).nullish() });

const Pull = z.object({ html_url: z.string(), head: End, base: End }).transform(({ html_url, head, base }) => ({
  url: html_url,
  branch: head.ref,
  head: head.sha,
  base: base.sha,
  fromFork: head.repo?.full_name !== base.repo?.full_name,
}));
export type Pull = z.infer<typeof Pull>;

/** A binary or very large file has no patch. */
const Change = z.object({ filename: z.string(), previous_filename: z.string().nullish(), patch: z.string().nullish() });
export type Change = z.infer<typeof Change>;

const Comparison = z.object({ files: z.array(Change).default([]) });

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
    if (comparison) return comparison.files;
    // A server that cannot compare commits still lists a pull request's files, which is the same until someone pushes.
    const listed = this.github.read(z.array(Change), (rest) =>
      rest.pulls.listFiles({ ...this.at, pull_number: number, per_page: PAGE_SIZE }),
    );
    const files = await tolerate(listed, "not_found", "forbidden", "invalid");
    return (await this.find(number))?.head === head ? files : undefined;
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

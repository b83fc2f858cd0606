import { z } from "zod";
import { RepoScope } from "./scope.ts";
import { Comment } from "./shapes.ts";
import { ChangeList, type Changes } from "./transport/changes.ts";
import { GitHubError, tolerate } from "./transport/error.ts";
import type { Purpose } from "./transport/pacer.ts";
import { PAGE_SIZE, type Page, readPage } from "./transport/paging.ts";

/** GitHub takes no more on one issue. */
export const MAX_COMMENTS = 2_500;
export const MAX_BODY_LENGTH = 65_536;

const Listing = z.array(Comment);

export function listIsBehind(): GitHubError {
  return new GitHubError("unavailable", "GitHub's comment list is behind", { retryAfterSec: 1 });
}

/** The page size at which the page that holds `position`, counted from 0, has the most comments before it. */
function sizeReachingBack(position: number): number {
  const sizes = Array.from({ length: PAGE_SIZE }, (_, fewer) => PAGE_SIZE - fewer);
  return sizes.reduce((best, size) => (position % size > position % best ? size : best));
}

export class Comments extends RepoScope {
  readonly changes = new ChangeList((request) =>
    this.github.answer(Listing, (rest) =>
      rest.issues.listCommentsForRepo({ ...this.at, sort: "updated", direction: "desc", ...request }),
    ),
  );
  #readAhead: Changes<Comment> | undefined;

  /** In id order. `expected` is roughly how many there are, which saves asking where the last page is. */
  async all(issue: number, expected = 0): Promise<Comment[]> {
    let page = Math.max(1, Math.ceil(expected / PAGE_SIZE));
    let read = await this.#page(issue, page);
    while (read.lastPage > page) {
      page = read.lastPage;
      read = await this.#page(issue, page);
    }
    // Last to first: a deletion moves comments towards the pages that are still to be read.
    const found = new Map(read.items.map((comment) => [comment.id, comment]));
    for (let start = (page - 1) * PAGE_SIZE; start > 0; ) {
      const size = found.size > 0 ? sizeReachingBack(start) : PAGE_SIZE;
      page = found.size > 0 ? Math.floor(start / size) + 1 : start / size;
      const { items } = await this.#page(issue, page, undefined, size);
      // Pages overlap, because one from a replica that lags would otherwise leave a hole that nothing shows.
      if (found.size > 0 && (items.at(-1)?.id ?? 0) < Math.min(...found.keys())) throw listIsBehind();
      for (const comment of items) found.set(comment.id, comment);
      start = (page - 1) * size;
    }
    return [...found.values()].sort((a, b) => a.id - b.id);
  }

  /** At least those written or edited from `time` on, in id order. */
  async since(issue: number, time: number, expected: number): Promise<Comment[]> {
    // GitHub counts whole seconds, and its documents and its users disagree on whether `since` is inclusive.
    const { items, lastPage } = await this.#page(issue, 1, new Date(time - 1000).toISOString());
    // An edit moves a comment into a filtered list, which would shift later pages under the reader.
    return lastPage > 1 ? this.all(issue, expected) : items;
  }

  /** What was written or edited anywhere in the repo: undefined if it is as last time. */
  async changedSince(time: number): Promise<Changes<Comment> | undefined> {
    const readAhead = this.#readAhead;
    this.#readAhead = undefined;
    return readAhead ?? this.changes.since(time);
  }

  /** The same, for a caller that comes just before the first sweep, which is then spared its request. */
  async readAhead(time: number): Promise<Comment[]> {
    const changes = await this.changedSince(time);
    if (!changes) return [];
    this.#readAhead = changes;
    return [...new Map(changes.items.map((comment) => [comment.id, comment])).values()];
  }

  find(id: number): Promise<Comment | undefined> {
    const asked = this.github.read(Comment, (rest) => rest.issues.getComment({ ...this.at, comment_id: id }));
    return tolerate(asked, "not_found");
  }

  create(purpose: Purpose, issue: number, body: string): Promise<Comment> {
    return this.github.write(purpose, Comment, (rest) =>
      rest.issues.createComment({ ...this.at, issue_number: issue, body }),
    );
  }

  update(purpose: Purpose, id: number, body: string): Promise<Comment> {
    return this.github.write(purpose, Comment, (rest) =>
      rest.issues.updateComment({ ...this.at, comment_id: id, body }),
    );
  }

  #page(issue: number, page: number, since?: string, size?: number): Promise<Page<Comment>> {
    return readPage(
      this.pager(
        Comment,
        (paging) => (rest) => rest.issues.listComments({ ...this.at, issue_number: issue, since, ...paging }),
      ),
      page,
      size,
    );
  }
}

import { proseIn } from "../../commands/parse.ts";
import { TimeSlices } from "../../evidence/code/time-slice.ts";
import type { IssueText, Posting, RepoFacts, Tracker } from "../../evidence/ports.ts";
import { blobUrl } from "../../github/contents.ts";
import { isBot } from "../../github/identity.ts";
import { type Pull, Pulls, type Review } from "../../github/pulls.ts";
import type { Repo } from "../../github/repo.ts";
import type { Comment } from "../../github/shapes.ts";
import { tolerate } from "../../github/transport/error.ts";
import { visibleText } from "../../markdown/visible-text.ts";
import { isClerkText } from "../../store/record.ts";

/** Here access only labels a comment, so an older answer will do. */
const ACCESS_AGE_MS = 3_600_000;

/** A repository's issues and pull requests, read through GitHub's API. */
export class GitHubTracker implements Tracker {
  readonly #repo: Repo;
  readonly #pulls: Pulls;
  readonly #reading = new Map<number, Promise<Posting[]>>();

  constructor(repo: Repo) {
    this.#repo = repo;
    this.#pulls = new Pulls(repo.github, repo.at);
  }

  facts(age?: "fresh"): Promise<RepoFacts> {
    return age ? this.#repo.refreshInfo() : this.#repo.info();
  }

  isNamed(fullName: string): boolean {
    return this.#repo.isNamed(fullName);
  }

  async fileUrl(path: string, commit: string): Promise<string> {
    return blobUrl((await this.facts()).url, commit, path);
  }

  /** Undefined too for an issue that has moved to another repo. */
  async issue(number: number): Promise<IssueText | undefined> {
    const issue = await tolerate(this.#repo.issues.get(number), "not_found", "gone", "forbidden");
    return issue?.repo && !this.isNamed(issue.repo) ? undefined : issue;
  }

  pull(number: number): Promise<Pull | undefined> {
    return this.#pulls.find(number);
  }

  /** Seats whose turns begin together share one read. */
  posts(number: number, issue: Pick<IssueText, "url" | "isPull">): Promise<Posting[]> {
    const reading =
      this.#reading.get(number) ?? this.#readPosts(number, issue).finally(() => this.#reading.delete(number));
    this.#reading.set(number, reading);
    return reading;
  }

  async #readPosts(number: number, { url, isPull }: Pick<IssueText, "url" | "isPull">): Promise<Posting[]> {
    const [comments, reviews] = await Promise.all([
      this.#repo.comments.all(number),
      isPull ? this.#pulls.reviews(number) : [],
    ]);
    const all: Review[] = [
      ...comments
        .filter(({ isHidden }) => !isHidden)
        .map((comment) => ({ ...comment, anchor: `issuecomment-${comment.id}` })),
      ...reviews,
    ];
    const posts: Posting[] = [];
    const slices = new TimeSlices();
    for (const { anchor, author, isInsider, body, path, about } of all.sort((a, b) => a.createdAt - b.createdAt)) {
      if (slices.isDue) await slices.giveWay();
      if (!author || !isByPerson({ author, body })) continue;
      const text = visibleText(proseIn(body));
      if (text)
        posts.push({
          anchor,
          url: `${url}#${anchor}`,
          author,
          isInsider,
          path,
          text: about ? `(${about}) ${text}` : text,
        });
    }
    return posts;
  }

  hasWriteAccess(author: Posting["author"]): Promise<boolean> {
    return this.#repo.hasWriteAccess(author, ACCESS_AGE_MS);
  }
}

export function isByPerson({ author, body }: Pick<Comment, "author" | "body">): boolean {
  return author !== undefined && !isBot(author) && !isClerkText(body);
}

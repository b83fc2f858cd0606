import type { Clock } from "./clock.ts";
import { Git } from "./git.ts";
import type { Request } from "./octokit.ts";

export const REPO = "sim/court";

export interface Account {
  id: number;
  login: string;
}

export interface Reply {
  status: number;
  data?: unknown;
  message?: string;
  headers?: Record<string, string>;
  /** The connection drops in the middle of its body. */
  isCutOff?: boolean;
}

/** Every version of an issue or comment, so that a list can show it as it was. */
class History {
  readonly #versions: { at: number; value }[] = [];

  get now() {
    return this.#versions.at(-1)?.value;
  }

  asOf(time: number) {
    return this.#versions.findLast(({ at }) => at <= time)?.value;
  }

  set(at: number, value) {
    this.#versions.push({ at, value });
    return value;
  }
}

const INFO = { full_name: REPO, html_url: `https://github.invalid/${REPO}` };
const NOT_FOUND: Reply = { status: 404, message: "Not Found" };
const found = (data, status = 200): Reply => (data ? { status, data } : NOT_FOUND);
const allAsOf = (histories: Iterable<History>, time: number) =>
  [...histories].map((history) => history.asOf(time)).filter(Boolean);
const lastUpdatedFirst = (a, b) => b.updatedAt - a.updatedAt;

function lacks(operation: string): never {
  throw new Error(`The simulated GitHub has no ${operation}`);
}

function page(items: unknown[], { page: number = 1, per_page: size = 30 }): Reply {
  const last = Math.ceil(items.length / size);
  const headers: Reply["headers"] = number < last ? { link: `<https://github.invalid/?page=${last}>; rel="last"` } : {};
  return { status: 200, data: items.slice((number - 1) * size, number * size), headers };
}

/** One repo's issues, in memory and without faults. The embedded GitHub needs HTTP and cannot show the past. */
export class GitHub {
  isPrivate = false;
  readonly #issues: History[] = [];
  readonly #comments = new Map<number, History>();
  readonly #threads = new Map<number, History[]>();
  /** Of the issues that are pull requests. */
  readonly #reviews = new Map<number, unknown[]>();
  readonly labels = new Set<string>();
  readonly git: Git;
  /** When each change was made. A list's ETag is how many of them it shows. */
  readonly #changes: number[] = [];

  constructor(
    readonly clock: Clock,
    config: string,
    readonly onChange: (delivery) => void,
  ) {
    this.git = new Git(config);
  }

  get issues() {
    return this.#issues.map((history) => history.now);
  }

  issue(number: number) {
    return this.#issues[number - 1]?.now;
  }

  comments(number: number, time = this.clock.now) {
    return allAsOf(this.#threads.get(number) ?? [], time);
  }

  /** The issue that a request is about, if any. */
  issueOf({ params }: Request): number | undefined {
    return params.issue_number ?? this.#comments.get(params.comment_id)?.now?.issue;
  }

  openIssue(user: Account, { title, body, labels = [] as string[] }, { quietly = false } = {}) {
    const number = this.#issues.push(new History());
    this.#threads.set(number, []);
    const html_url = `${INFO.html_url}/issues/${number}`;
    const issue = {
      number,
      title,
      body,
      labels,
      user,
      state: "open",
      comments: 0,
      html_url,
      created_at: this.#updated.updated_at,
    };
    return this.#changeIssue(user, number, issue, quietly ? undefined : "opened");
  }

  addComment(user: Account, issue: number, body: string, { quietly = false } = {}) {
    const id = 1_000 + this.#comments.size;
    const history = new History();
    this.#comments.set(id, history);
    this.#threads.get(issue)?.push(history);
    const comment = { id, issue, user, body, created_at: this.#updated.updated_at, issue_url: `/issues/${issue}` };
    return this.#changeComment(user, comment, "created", quietly);
  }

  deleteComment(by: Account, id: number, { quietly = false } = {}) {
    this.#changeComment(by, this.#comments.get(id)?.now, "deleted", quietly);
  }

  /** With no webhook. */
  editComment(by: Account, id: number, body: string) {
    this.#changeComment(by, { ...this.#comments.get(id)?.now, body }, "edited", true);
  }

  openPull(user: Account, title: string) {
    const { number } = this.openIssue(user, { title, body: "" }, { quietly: true });
    this.#reviews.set(number, []);
    return this.#changeIssue(user, number, { pull_request: {} }, "opened");
  }

  addReview(user: Account, number: number, body: string) {
    const reviews = this.#reviews.get(number) ?? [];
    const review = { id: reviews.length + 1, user, body, state: "COMMENTED", submitted_at: this.#updated.updated_at };
    reviews.push(review);
    return review;
  }

  /** Lists show the repo as it was at `listedAt`. One issue or comment, asked for by number, is always current. */
  read({ operation, params }: Request, listedAt: number): Reply {
    const unlessKnown = (list: () => unknown[]): Reply => {
      const etag = `"${this.#changes.findLastIndex((at) => at <= listedAt)}"`;
      if (etag === params.headers?.["if-none-match"]) return { status: 304 };
      const reply = page(list(), params);
      return { ...reply, headers: { ...reply.headers, etag } };
    };
    switch (operation) {
      case "get":
        return found(params.issue_number ? this.issue(params.issue_number) : { ...INFO, private: this.isPrivate });
      case "getCollaboratorPermissionLevel":
        return found({ permission: params.username.startsWith("maintainer") ? "write" : "read" });
      case "getComment":
        return found(this.#comments.get(params.comment_id)?.now);
      case "listLabelsForRepo":
        return page([...this.labels], params);
      case "pulls.get":
        return NOT_FOUND;
      case "pulls.listReviews":
        return page(this.#reviews.get(params.pull_number) ?? [], params);
      case "pulls.listReviewComments":
      case "listEvents":
        return page([], params);
      case "listForRepo":
        return unlessKnown(() => this.#listIssues(params, listedAt));
      case "listCommentsForRepo":
        return unlessKnown(() => allAsOf(this.#comments.values(), listedAt).reverse().sort(lastUpdatedFirst));
      case "listComments": {
        const isWanted = ({ updated_at }) => updated_at >= (params.since ?? "");
        return page(this.comments(params.issue_number, listedAt).filter(isWanted), params);
      }
    }
    return this.git.read({ operation, params }, listedAt) ?? lacks(operation);
  }

  write(by: Account, { operation, params }: Request): Reply {
    const { owner: _, repo: __, issue_number: number, comment_id: id, ...change } = params;
    const relabel = (labels: string[], action: string) => found(this.#changeIssue(by, number, { labels }, action));
    const { labels } = this.issue(number) ?? {};
    switch (operation) {
      case "createLabel":
        if (this.labels.has(change.name)) return { status: 422, message: "Validation Failed" };
        this.labels.add(change.name);
        return found(change, 201);
      case "create":
        return found(this.openIssue(by, change), 201);
      case "update":
        return found(this.#changeIssue(by, number, change, change.state ?? "edited"));
      case "createComment":
        return found(this.addComment(by, number, change.body), 201);
      case "updateComment":
        return found(this.#changeComment(by, { ...this.#comments.get(id)?.now, ...change }, "edited"));
      case "addLabels":
        return relabel([...new Set<string>([...labels, ...change.labels])], "labeled");
      case "removeLabel": {
        const left = labels.filter((label) => label !== change.name);
        return left.length < labels.length ? relabel(left, "unlabeled") : NOT_FOUND;
      }
    }
    return this.git.write({ operation, params }, this.clock.now) ?? lacks(operation);
  }

  /** GitHub counts whole seconds. */
  get #updated() {
    const updatedAt = this.clock.now - (this.clock.now % 1000);
    return { updatedAt, updated_at: new Date(updatedAt).toISOString() };
  }

  #listIssues({ labels: label, state: wanted, sort }, time: number) {
    const issues = allAsOf(this.#issues, time)
      .filter(({ state, labels }) => ["all", state].includes(wanted) && (!label || labels.includes(label)))
      .reverse();
    return sort === "updated" ? issues.sort(lastUpdatedFirst) : issues;
  }

  #changeIssue(sender: Account, number: number, change, action?: string) {
    const issue = this.#issues[number - 1].set(this.clock.now, { ...this.issue(number), ...change, ...this.#updated });
    this.#changes.push(this.clock.now);
    if (action) this.onChange({ action, issue, sender });
    return issue;
  }

  #changeComment(sender: Account, changed, action: "created" | "edited" | "deleted", quietly = false) {
    const comment = { ...changed, ...this.#updated };
    this.#comments.get(comment.id)?.set(this.clock.now, action === "deleted" ? undefined : comment);
    const comments = this.issue(comment.issue).comments + { created: 1, edited: 0, deleted: -1 }[action];
    const issue = this.#changeIssue(sender, comment.issue, { comments });
    if (!quietly) this.onChange({ action, issue, comment, sender });
    return comment;
  }
}

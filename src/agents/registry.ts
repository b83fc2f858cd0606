import PQueue from "p-queue";
import { MAX_COMMENTS } from "../github/comments.ts";
import type { ClerkAccounts } from "../github/identity.ts";
import { postComment } from "../github/post-comment.ts";
import type { Repo } from "../github/repo.ts";
import type { Comment, Issue } from "../github/shapes.ts";
import { GitHubError, tolerate } from "../github/transport/error.ts";
import type { Purpose } from "../github/transport/pacer.ts";
import { type Agent, agentIdOf, type Candidate, type Entry, REGISTRY_LABEL, readEntry, writeEntry } from "./entries.ts";

/** A registry issue this full gets a successor, before GitHub refuses it more comments. */
const ROOM = MAX_COMMENTS - 100;
const TRIES = 3;
/** How long an entry that this process wrote is believed while GitHub's list does not show it. */
const LIST_LAG_MS = 10_000;

interface Source {
  repo: Repo;
  clerks: ClerkAccounts;
  loadOtherClerks(): Promise<void>;
}

/**
 * The agents of one repo, as comments in issues labelled `court:agents`. Entries are sets, not steps:
 * one that lands twice, or a second registry issue opened in a race, changes nothing.
 */
export class Registry {
  readonly #source: Source;
  readonly #queue = new PQueue({ concurrency: 1 });
  #issues: Issue[] = [];
  #comments: Comment[] = [];
  #unlisted: { comment: Comment; until: number }[] = [];
  #byHash = new Map<string, Agent>();
  /** 0 until the first read. */
  readAt = 0;

  constructor(source: Source) {
    this.#source = source;
  }

  isKeptIn(issue: number): boolean {
    return this.#issues.some(({ number }) => number === issue);
  }

  /** Whether a listing shows the registry otherwise than it is known. */
  differsFrom({ number, labels, commentCount }: Issue): boolean {
    if (!this.isKeptIn(number)) return labels.includes(REGISTRY_LABEL);
    return !labels.includes(REGISTRY_LABEL) || commentCount !== this.#countIn(number);
  }

  knows({ id, body }: Comment): boolean {
    return this.#comments.some((comment) => comment.id === id && comment.body === body);
  }

  refresh(): Promise<void> {
    return this.#queue.add(() => this.#read());
  }

  async list(): Promise<Agent[]> {
    await this.#load();
    return [...this.#byHash.values()];
  }

  async find(hash: string): Promise<Agent | undefined> {
    await this.#load();
    return this.#byHash.get(hash);
  }

  /** Undefined for a key that was revoked, which is for good. */
  async admit(candidate: Candidate): Promise<Agent | undefined> {
    if (!(await this.find(candidate.hash))) await this.#write("opening", { type: "admitted", ...candidate });
    return this.#byHash.get(candidate.hash);
  }

  async revoke(id: string): Promise<void> {
    await this.#load();
    await this.#write("record", { type: "revoked", id });
  }

  async #load(): Promise<void> {
    if (!this.readAt) await this.#queue.add(async () => this.readAt || this.#read());
  }

  async #read(): Promise<void> {
    const { repo, clerks, loadOtherClerks } = this.#source;
    const began = Date.now();
    const issues = await repo.issues.list({ label: REGISTRY_LABEL, state: "all" });
    for (const { number } of this.#issues.filter((known) => !issues.some((issue) => issue.number === known.number))) {
      const unlabelled = await tolerate(repo.issues.get(number), "not_found", "gone");
      if (!unlabelled) continue;
      issues.push(unlabelled);
      // Without its label, the next start would not find it.
      await tolerate(repo.labels.add("record", number, [REGISTRY_LABEL]), "rate_limited", "forbidden");
    }
    if (issues.some((issue) => !clerks.isSelf(issue.author))) await loadOtherClerks();
    const ours = issues.filter((issue) => clerks.has(issue.author) && readEntry(issue.body));

    const comments: Comment[] = [];
    for (const issue of ours) comments.push(...(await repo.comments.all(issue.number, issue.commentCount)));
    if (comments.some(({ author, body }) => !clerks.isSelf(author) && readEntry(body))) await loadOtherClerks();
    this.#unlisted = this.#unlisted.filter(
      ({ comment, until }) => until > began && !comments.some(({ id }) => id === comment.id),
    );
    this.#issues = ours;
    this.#comments = [...comments, ...this.#unlisted.map(({ comment }) => comment)];
    this.#index();
    this.readAt = began;
  }

  #write(purpose: Purpose, entry: Entry): Promise<void> {
    const { repo, clerks } = this.#source;
    return this.#queue.add(async () => {
      for (let tries = 0; tries < TRIES; tries += 1) {
        const posting = this.#issueWithRoom().then(({ number }) =>
          postComment(repo, purpose, number, writeEntry(entry)),
        );
        const comment = await tolerate(posting, "unavailable", "not_found", "gone");
        if (comment) {
          clerks.wroteAs(comment.author);
          this.#unlisted.push({ comment, until: Date.now() + LIST_LAG_MS });
          this.#comments.push(comment);
          return this.#index();
        }
        await this.#read();
        if (this.#comments.some(({ body, author }) => clerks.has(author) && body === writeEntry(entry))) return;
      }
      throw new GitHubError("unavailable", "GitHub did not take the registry entry");
    });
  }

  async #issueWithRoom(): Promise<Issue> {
    const known = this.#issues.find(({ number }) => this.#countIn(number) < ROOM);
    if (known) return known;
    const body = writeEntry({ type: "registry" });
    const issue = await this.#source.repo.issues.create("opening", {
      title: "Court agents",
      body,
      labels: [REGISTRY_LABEL],
    });
    this.#issues.push(issue);
    return issue;
  }

  #countIn(issue: number): number {
    return this.#comments.filter((comment) => comment.issue === issue).length;
  }

  #index(): void {
    const agents = new Map<string, Agent>();
    const revoked = new Set<string>();
    for (const { author, body, createdAt } of this.#comments) {
      const entry = this.#source.clerks.has(author) ? readEntry(body) : undefined;
      if (entry?.type === "revoked") revoked.add(entry.id);
      if (entry?.type === "admitted" && !agents.has(entry.hash)) {
        agents.set(entry.hash, { id: agentIdOf(entry.hash), name: entry.name, persona: entry.persona, createdAt });
      }
    }
    this.#byHash = new Map([...agents].filter(([, agent]) => !revoked.has(agent.id)));
  }
}

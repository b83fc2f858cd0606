import { Journal, peek } from "./journal.ts";
import { type Comment, type Commit, type Issue, type IssueEvent, type Label, now, type Ref, type Row } from "./rows.ts";

/** GitHub's ids outgrew 32 bits, so ours start past them. */
const FIRST_ID = 5_000_000_001;
const IDS_PER_ISSUE = 1_000_000;

/** What one repository holds, indexed for reading. Every map iterates in id order. */
export class RepoData {
  readonly id: number;
  readonly createdAt: string;
  readonly issues = new Map<number, Issue>();
  readonly comments = new Map<number, Comment>();
  readonly labels = new Map<number, Label>();
  readonly blobs = new Map<string, Buffer>();
  readonly commits = new Map<string, Commit>();
  readonly refs = new Map<string, Ref>();
  readonly #threads = new Map<number, { comments: Map<number, Comment>; events: IssueEvent[] }>();

  constructor(id: number, createdAt: string) {
    this.id = id;
    this.createdAt = createdAt;
  }

  thread(issue: number): { comments: Map<number, Comment>; events: IssueEvent[] } {
    const thread = this.#threads.get(issue) ?? { comments: new Map(), events: [] };
    this.#threads.set(issue, thread);
    return thread;
  }

  index(row: Exclude<Row, { kind: "repo" }>): void {
    switch (row.kind) {
      case "issue":
        this.issues.set(row.number, row);
        break;
      case "comment":
        this.comments.set(row.id, row);
        this.thread(row.issue).comments.set(row.id, row);
        break;
      case "deletion":
        this.comments.delete(row.id);
        this.thread(row.issue).comments.delete(row.id);
        break;
      case "event":
        this.thread(row.issue).events.push(row);
        break;
      case "label":
        this.labels.set(row.id, row);
        break;
      case "blob":
        this.blobs.set(row.sha, Buffer.from(row.base64, "base64"));
        break;
      case "commit":
        this.commits.set(row.sha, row);
        break;
      case "ref":
        this.refs.set(row.name, row);
    }
  }
}

/** All stored rows: in memory, and in a file when one is given. */
export class Store {
  readonly #byId = new Map<number, RepoData>();
  readonly #byKey = new Map<string, RepoData>();
  readonly #journal: Journal | undefined;
  #nextId = FIRST_ID;
  #closed = false;
  /** Rises with every write. */
  revision = 0;
  onSave: (() => void) | undefined;

  constructor(dataFile?: string) {
    this.#journal = dataFile === undefined ? undefined : new Journal(dataFile, (row) => this.#index(row));
  }

  /** What a data file holds now, in memory only. */
  static copyOf(dataFile: string | undefined): Store {
    const store = new Store();
    if (dataFile !== undefined) peek(dataFile, (row) => store.#index(row));
    return store;
  }

  /** Goes on with ids that no other store gives out, since only one can have claimed this issue's number. */
  useIdsOf(issue: number): void {
    this.#nextId = Math.max(this.#nextId, FIRST_ID + issue * IDS_PER_ISSUE);
  }

  /** Goes on with ids that are at least `gap` beyond any that this store, or `other`, has seen. */
  skipIds(other: Store, gap: number): void {
    this.#nextId = Math.max(this.#nextId, other.#nextId) + gap;
  }

  newId(): number {
    return this.#nextId++;
  }

  /** The data stored under a repository's key, which starts out empty. */
  repo(key: string): RepoData {
    const known = this.#byKey.get(key);
    if (known) return known;
    this.save({ kind: "repo", id: this.newId(), key, createdAt: now() });
    return this.repo(key);
  }

  /** One atomic write. Readers see it only once it is in the file. */
  save(...rows: Row[]): void {
    if (this.#closed) throw new Error("The embedded GitHub is closed.");
    this.#journal?.append(rows);
    for (const row of rows) this.#index(row);
    this.revision++;
    this.onSave?.();
  }

  close(): void {
    if (!this.#closed) this.#journal?.close();
    this.#closed = true;
  }

  #index(row: Row): void {
    this.#nextId = Math.max(this.#nextId, row.id + 1);
    if (row.kind === "repo") {
      const data = new RepoData(row.id, row.createdAt);
      this.#byId.set(row.id, data);
      this.#byKey.set(row.key, data);
    } else {
      this.#byId.get(row.repo)?.index(row);
    }
  }
}

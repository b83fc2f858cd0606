import PQueue from "p-queue";
import type { EventOf } from "../../debate/events.ts";
import type { FoundDecision, Precedent } from "../../debate/evidence.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { Archive, rank } from "../../decisions/archive.ts";
import { withheldBy } from "../../evidence/code/paths.ts";
import type { Repo } from "../../github/repo.ts";
import { HOUR_MS } from "../../github/transport/time.ts";
import { decisionOf } from "../../render/plain.ts";
import type { ConfigCache } from "./config-cache.ts";
import type { DebateIndex } from "./debate-index.ts";
import type { Limits } from "./limits.ts";

/** The most that opening a debate reads in looking for precedent: someone is waiting, and an Action has little quota. */
const ON_OPENING = { debates: 5, files: 100 };
const READS_AT_ONCE = 8;

interface Past {
  repo: Repo;
  config: ConfigCache;
  index: DebateIndex;
  limits: Limits;
  read(number: number): Promise<IssueDebate | undefined>;
  report(issue: number, error: unknown): void;
}

/** Feeds the archive with a repo's past, reading no more of it than each question needs. */
export class Precedents {
  readonly #past: Past;
  readonly #archive: Archive;
  readonly #noted = new WeakSet<IssueDebate>();
  #folderFreshUntil = 0;

  constructor(past: Past) {
    this.#past = past;
    this.#archive = new Archive(past.repo, async () => withheldBy(await past.config.excluded()));
  }

  note(debate: IssueDebate): void {
    if (this.#noted.has(debate)) return;
    this.#noted.add(debate);
    const { number: debateId, url, question, description, snapshot, filing } = debate;
    const decision = decisionOf(debate);
    if (!decision?.text || decision.state === "none") {
      this.forget(debateId);
      return;
    }
    const state = snapshot.outcome?.supersededBy ? "superseded" : decision.state;
    const date = new Date(debate.lastWord?.at ?? debate.transcript.at(-1)?.at ?? debate.createdAt).toISOString();
    const decided = { debateId, url, question, description, state, date };
    this.#archive.remember({ ...decided, decision: decision.text, file: filing?.path });
  }

  forget(debateId: number): void {
    this.#archive.forget(debateId);
  }

  async relatedTo({ question, description, settings }: EventOf<"opened">): Promise<Precedent[]> {
    await this.#read((await this.#unread(question)).near);
    await this.#archive.syncFolder(settings.decisionsPath, ON_OPENING.files);
    return this.#archive.related(question, description);
  }

  /** The first search reads the past. Later ones are answered from memory. */
  async search(query: string): Promise<FoundDecision[]> {
    await this.#read((await this.#unread(query)).all);
    if (Date.now() >= this.#folderFreshUntil) {
      await this.#archive.syncFolder((await this.#past.config.usable()).rules.decisionsPath);
      this.#folderFreshUntil = Date.now() + HOUR_MS;
    }
    return this.#archive.search(query);
  }

  /** Finished debates that this process has never read, those whose titles are nearest to `text` first. */
  async #unread(text: string): Promise<{ near: number[]; all: number[] }> {
    const { index } = this.#past;
    await index.includeClosed();
    const listed = index.all().filter(({ finished, read }) => finished && !read);
    const titles = listed.map(({ number, title }) => ({ id: number, text: title }));
    const near = titles.length > 0 ? rank(text, titles, ON_OPENING.debates) : [];
    return { near, all: [...new Set([...near, ...titles.map(({ id }) => id)])] };
  }

  async #read(numbers: number[]): Promise<void> {
    const past = this.#past;
    const read = async (number: number): Promise<void> => {
      if (!past.limits.allows("finished debates read for search")) return;
      await past.read(number).catch((error: unknown) => past.report(number, error));
    };
    await new PQueue({ concurrency: READS_AT_ONCE }).addAll(numbers.map((number) => () => read(number)));
  }
}

import MiniSearch from "minisearch";
import type { FoundDecision, Precedent } from "../debate/evidence.ts";
import type { Repo } from "../github/repo.ts";
import { cleanLine, shorten } from "../text/clean.ts";
import { type FiledRecord, Folder } from "./folder.ts";
import { RELATED_FROM, relatedness, type Subject, subjectOf } from "./relatedness.ts";
import { termsOf, weightOf } from "./terms.ts";

export interface PastDebate {
  debateId: number;
  url: string;
  question: string;
  decision: string;
  state: string;
  date: string;
  description?: string;
  /** The path of its decision record. */
  file?: string;
}

/** A debate's number, or a file's path. */
type Id = number | string;

interface Kept {
  found: FoundDecision;
  /** The start of the description. */
  context: string;
  /** A debate's record, by path. */
  file?: string;
  /** A record's debate. */
  debateUrl?: string;
}

/** A fifth of an installation's hourly requests. */
const MAX_FETCHES = 1_000;
const MAX_RESULTS = 10;
const MAX_PRECEDENTS = 3;
const MAX_CANDIDATES = 50;
const MAX_QUERY_TERMS = 32;
const CHARACTERS = { indexed: 4_000, context: 600, question: 300, decision: 1_000, title: 120, precedent: 240 };

/** One repo's past decisions, from debates and from the decision folder. Searching makes no request. */
export class Archive {
  readonly #repo: Repo;
  readonly #withheld: () => Promise<(path: string) => boolean>;
  readonly #kept = new Map<Id, Kept>();
  // Made on first use: most repos of a large process have no decisions.
  #index: MiniSearch | undefined;
  #folder: Folder | undefined;
  #synced: Promise<unknown> | undefined;

  /** `withheld` says which files must reach no model or key. */
  constructor(repo: Repo, withheld: () => Promise<(path: string) => boolean>) {
    this.#repo = repo;
    this.#withheld = withheld;
  }

  remember({ description = "", file, ...found }: PastDebate): void {
    this.#keep(found.debateId, found, description, { file });
  }

  forget(debateId: number): void {
    this.#drop(debateId);
  }

  has(debateId: number): boolean {
    return this.#kept.has(debateId);
  }

  /**
   * Reads what changed in the folder, and with no path forgets its files. What was read before a failure is kept,
   * and files beyond `maxFetches` (at least 1) wait for the next call.
   */
  async syncFolder(path: string | undefined, maxFetches: number = MAX_FETCHES): Promise<void> {
    if (path === undefined && !this.#folder) return;
    this.#folder ??= new Folder(this.#repo, (file, record) => this.#keepFile(file, record));
    const folder = this.#folder;
    const synced = Promise.resolve(this.#synced).then(async () =>
      folder.sync(path, maxFetches, await this.#withheld()),
    );
    this.#synced = synced.catch(() => undefined);
    await synced;
  }

  search(query: string): FoundDecision[] {
    return this.#find(query, true, MAX_RESULTS).map(({ found }) => found);
  }

  related(question: string, description: string): Precedent[] {
    const subject = subjectOf(question, description);
    const subjectOfKept = ({ found, context }: Kept): Subject =>
      subjectOf(found.question, `${shorten(found.decision, CHARACTERS.precedent)} ${context}`);
    return this.#find(`${question} ${description}`, false, MAX_CANDIDATES)
      .map((kept) => ({ found: kept.found, score: relatedness(subject, subjectOfKept(kept)) }))
      .filter(({ score }) => score >= RELATED_FROM)
      .sort((a, b) => b.score - a.score || (b.found.date ?? "").localeCompare(a.found.date ?? ""))
      .slice(0, MAX_PRECEDENTS)
      .map(({ found }) => ({
        title: shorten(cleanLine(found.question), CHARACTERS.title),
        url: found.url,
        decision: shorten(cleanLine(found.decision), CHARACTERS.precedent),
        state: found.state,
      }));
  }

  #keepFile(path: string, record: FiledRecord | undefined): void {
    this.#drop(path);
    if (!record) return;
    const { description, debateUrl, ...found } = record;
    this.#keep(path, found, description, { debateUrl });
  }

  #keep(id: Id, whole: FoundDecision, description: string, links: Pick<Kept, "file" | "debateUrl">): void {
    this.#drop(id);
    const question = shorten(whole.question, CHARACTERS.question);
    const found = { ...whole, question, decision: shorten(whole.decision, CHARACTERS.decision) };
    this.#index ??= newIndex(["question", "decision", "description"]);
    this.#index.add({ ...whole, id, description: description.slice(0, CHARACTERS.indexed) });
    this.#kept.set(id, { found, context: shorten(description, CHARACTERS.context), ...links });
  }

  #drop(id: Id): void {
    if (this.#kept.delete(id)) this.#index?.discard(id);
  }

  /** A record stands for the debate that produced it, so each decision is listed once. */
  #find(query: string, forgiving: boolean, limit: number): Kept[] {
    const results = this.#index ? searchIn(this.#index, query, forgiving) : [];
    const found = new Set<Kept>();
    for (const id of results) {
      const kept = this.#kept.get(id);
      if (kept) found.add(typeof id === "string" ? (this.#debateBehind(id, kept) ?? kept) : kept);
      if (found.size === limit) break;
    }
    return [...found];
  }

  #debateBehind(path: string, record: Kept): Kept | undefined {
    for (const kept of this.#kept.values()) {
      if (kept.file === path || kept.found.url === record.debateUrl) return kept;
    }
    return undefined;
  }
}

/** The ids of the candidates that share words with `question`, best first. */
export function rank(question: string, candidates: { id: number; text: string }[], limit: number): number[] {
  const index = newIndex(["text"]);
  const texts = new Map(candidates.map(({ id, text }) => [id, text.slice(0, CHARACTERS.indexed)]));
  for (const [id, text] of texts) index.add({ id, text });
  return searchIn(index, question, false).slice(0, limit).map(Number);
}

function newIndex(fields: string[]): MiniSearch {
  return new MiniSearch({ fields, tokenize: termsOf, processTerm: (term) => term });
}

/** A forgiving search also takes a word's beginning, or a slip of one letter. */
function searchIn(index: MiniSearch, query: string, forgiving: boolean): Id[] {
  const results = index.search(query, {
    tokenize: (text) => [...new Set(termsOf(text))].slice(0, MAX_QUERY_TERMS),
    boost: { question: 4, decision: 2 },
    boostTerm: weightOf,
    prefix: (term) => forgiving && term.length >= 4,
    fuzzy: (term) => (forgiving && term.length >= 6 ? 1 : false),
  });
  return results.map((result) => result.id);
}

import { posix } from "node:path";
import type { FoundDecision, Precedent } from "../debate/evidence.ts";
import { isReplaced, shortlist, standingOf } from "../debate/precedent.ts";
import { cleanLine, shorten } from "../text/clean.ts";
import { wordsOf } from "./naming.ts";
import { type Glance, glanceAt, type ReadRecord, readRecord } from "./reading/read-record.ts";
import { givesNumber, namesFile, type References } from "./reading/references.ts";
import { RELATED_FROM, relatednessTo, SHARE_OF_BEST } from "./relatedness.ts";
import { WordIndex, type Words } from "./word-index.ts";

export interface PastDebate {
  debateId: number;
  url: string;
  /** What its record calls it, where that is not its address. */
  name?: string;
  question: string;
  decision: string;
  state: string;
  date: string;
  description?: string;
  reasons?: string;
  supersededBy?: number;
  /** The path of a record that it has superseded. */
  supersedesRecord?: string;
}

interface PastRecord extends Glance {
  path: string;
  url: string;
  /** Parsed when it is first shown. */
  read?: ReadRecord;
}

/** A debate's number, or a record's path. */
export type DecisionId = number | string;

/** One decision: a debate, a record, or a debate with the record that it left. */
interface Decision {
  debate?: PastDebate;
  record?: PastRecord;
}

const MAX_RESULTS = 10;
const MAX_CANDIDATES = 30;
const MAX_SUCCESSORS = 5;
const NO_WORDS: Words = { title: "", body: "" };
const CHARACTERS = {
  indexed: 4_000,
  gist: 500,
  question: 300,
  decision: 1_000,
  title: 120,
  precedent: 500,
  reasons: 1_500,
};

function wordsOfDebate({ question, decision, reasons = "", description = "" }: PastDebate): Words {
  return { title: question, body: `${decision} ${reasons} ${description}`.slice(0, CHARACTERS.indexed) };
}

function wordsOfRecord({ path, title, text }: PastRecord): Words {
  return { title: `${title} ${wordsOf(path)}`, body: text };
}

function read(record: PastRecord): ReadRecord {
  record.read ??= readRecord(record.path, record.text);
  return record.read;
}

function urlOf({ debate, record }: Decision): string {
  return debate?.url ?? record?.url ?? "";
}

function stands(state: string): boolean {
  return standingOf(state) === "accepted";
}

/** One repo's past decisions, from debates and from the decision folder, in memory. */
export class Archive {
  readonly #debates = new Map<number, PastDebate>();
  readonly #records = new Map<string, PastRecord>();
  readonly #index = new WordIndex<DecisionId>();

  remember(debate: PastDebate): void {
    this.forget(debate.debateId);
    const description = debate.description?.slice(0, CHARACTERS.indexed);
    this.#debates.set(debate.debateId, { ...debate, description });
    this.#index.add(debate.debateId, wordsOfDebate({ ...debate, description }));
  }

  keepRecord(path: string, url: string, text: string): void {
    this.forget(path);
    const record = { ...glanceAt(path, text), path, url };
    this.#records.set(path, record);
    this.#index.add(path, wordsOfRecord(record));
  }

  forget(id: DecisionId): void {
    const words = this.#wordsOf(id);
    if (words) this.#index.remove(id, words);
    if (typeof id === "number") this.#debates.delete(id);
    else this.#records.delete(id);
  }

  /** The debates that have replaced one of these, and are not here themselves. */
  missingSuccessors(): number[] {
    const numbers = [...this.#debates.values()].flatMap(({ supersededBy }) => supersededBy ?? []);
    return numbers.filter((number) => !this.#debates.has(number));
  }

  /** The record that a debate left. */
  recordOf(debateUrl: string): string | undefined {
    return [...this.#records.values()].find((record) => record.debateUrl === debateUrl)?.path;
  }

  /** The address of the debate that left a record. */
  debateUrlOf(path: string): string | undefined {
    return this.#records.get(path)?.debateUrl;
  }

  /** One decision, in the state that it has by its own word or by its successor's. */
  find(id: DecisionId): FoundDecision | undefined {
    const decision = this.#decision(id);
    return decision && this.#describe(decision);
  }

  search(query: string): FoundDecision[] {
    const found = this.#inOrder(this.#index.search(query, { slips: true }), MAX_RESULTS);
    return found.slice(0, MAX_RESULTS).map((decision) => this.#describe(decision));
  }

  /** Those that are near enough to list with no model's word, after the one that the debate would supersede. */
  related(question: string, description: string, challenged?: DecisionId): Precedent[] {
    const { ids: matches, scoreOf } = this.#matches(question, description);
    const scored = matches.map((id) => ({ id, score: scoreOf(this.#gistOf(id)) })).sort((a, b) => b.score - a.score);
    const least = Math.max(RELATED_FROM, (scored[0]?.score ?? 0) * SHARE_OF_BEST);
    const ids = scored.filter(({ score }) => score >= least).map(({ id }) => id);
    const target = challenged === undefined ? undefined : this.#decision(challenged);
    // What has already replaced it belongs beside it.
    const near = this.#inOrder(challenged === undefined ? ids : [challenged, ...ids], MAX_RESULTS / 2);
    const precedents = near.map((decision) => this.#asPrecedent(decision, target && urlOf(decision) === urlOf(target)));
    return shortlist(precedents, precedents);
  }

  /** The ten best matches, however poor, for a model to pick from. */
  candidates(question: string, description: string): Precedent[] {
    const { ids } = this.#matches(question, description);
    const found = this.#inOrder(ids, MAX_RESULTS).slice(0, MAX_RESULTS);
    return found.map((decision) => this.#asPrecedent(decision));
  }

  #kept(id: DecisionId): PastDebate | PastRecord | undefined {
    return typeof id === "number" ? this.#debates.get(id) : this.#records.get(id);
  }

  #wordsOf(id: DecisionId): Words | undefined {
    const kept = this.#kept(id);
    return kept && ("path" in kept ? wordsOfRecord(kept) : wordsOfDebate(kept));
  }

  /** The best matches by all of their words, best first. */
  #matches(question: string, description: string): { ids: DecisionId[]; scoreOf(words: Words): number } {
    const scoreOf = relatednessTo(question, description, (term) => this.#index.rarity(term));
    const find = (text: string): DecisionId[] => this.#index.search(text).slice(0, MAX_CANDIDATES);
    // A long description must not crowd out what the question itself finds.
    const found = [...new Set([...find(question), ...find(`${question} ${description}`)])];
    const scored = found.map((id) => ({ id, score: scoreOf(this.#wordsOf(id) ?? NO_WORDS) }));
    return {
      ids: scored
        .sort((a, b) => b.score - a.score)
        .slice(0, MAX_RESULTS)
        .map(({ id }) => id),
      scoreOf,
    };
  }

  /** The start of a decision and of its reasons says what it is about. Further down, any word can turn up. */
  #gistOf(id: DecisionId): Words {
    const kept = this.#kept(id);
    if (!kept) return NO_WORDS;
    const parts =
      "path" in kept
        ? [read(kept).decision, read(kept).reasons]
        : [kept.decision, `${kept.description ?? ""} ${kept.reasons ?? ""}`];
    const body = parts.map((part) => part.slice(0, CHARACTERS.gist)).join(" ");
    return { title: this.#wordsOf(id)?.title ?? "", body };
  }

  /** Each decision once, behind those that have replaced it, until there are `enough`. */
  #inOrder(ids: DecisionId[], enough: number): Decision[] {
    const byUrl = new Map<string, Decision>();
    for (const id of ids) {
      if (byUrl.size >= enough) break;
      const line: Decision[] = [];
      for (let next = this.#decision(id); next && line.length <= MAX_SUCCESSORS; next = this.#successorOf(next))
        line.unshift(next);
      for (const decision of line) byUrl.set(urlOf(decision), decision);
    }
    return [...byUrl.values()];
  }

  #decision(id: DecisionId): Decision | undefined {
    if (typeof id === "number") {
      const debate = this.#debates.get(id);
      const path = debate && (this.recordOf(debate.name ?? debate.url) ?? this.recordOf(debate.url));
      return debate && { debate, record: this.#records.get(path ?? "") };
    }
    const record = this.#records.get(id);
    const isItsOwn = ({ url, name = url }: PastDebate): boolean => [url, name].includes(record?.debateUrl ?? "");
    return record && { record, debate: [...this.#debates.values()].find(isItsOwn) };
  }

  /** A number counts only where no name or address is found, and a folder with its own count means its own. */
  #resolve(references: References, from: PastRecord): Decision | undefined {
    const others = [...this.#records.keys()].filter((path) => path !== from.path);
    const nearest = (paths: string[]): string | undefined =>
      paths.find((path) => posix.dirname(path) === posix.dirname(from.path)) ?? paths[0];
    const id =
      nearest(others.filter((path) => namesFile(references, path))) ??
      [...this.#debates.values()].find(({ url }) => references.urls.includes(url))?.debateId ??
      others.find((path) => references.urls.includes(this.debateUrlOf(path) ?? "")) ??
      nearest(others.filter((path) => givesNumber(references, path)));
    return id === undefined ? undefined : this.#decision(id);
  }

  #successorOf(decision: Decision): Decision | undefined {
    const { debate, record } = decision;
    const named = record && read(record).successor;
    const successor =
      (debate?.supersededBy ? this.#decision(debate.supersededBy) : undefined) ??
      (named && this.#resolve(named, record)) ??
      this.#claimantOf(decision);
    return successor && urlOf(successor) !== urlOf(decision) ? successor : undefined;
  }

  /** Often only the new decision says that it replaces the old. One that never stood has replaced nothing. */
  #claimantOf(decision: Decision): Decision | undefined {
    const { debate, record } = decision;
    const byDebate = record && [...this.#debates.values()].find((each) => each.supersedesRecord === record.path);
    if (byDebate) return this.#decision(byDebate.debateId);

    const debateUrl = debate?.url ?? record?.debateUrl ?? "";
    const mayMean = (claim: References): boolean =>
      claim.urls.includes(debateUrl) ||
      (!!record && (namesFile(claim, record.path) || givesNumber(claim, record.path)));
    const claimant = [...this.#records.values()].find((other) => {
      if (other === record || !other.maySupersede.some(mayMean)) return false;
      const { state, supersedes } = read(other);
      const hasStood = stands(state) || isReplaced(standingOf(state));
      return hasStood && supersedes.some((claim) => urlOf(this.#resolve(claim, other) ?? {}) === urlOf(decision));
    });
    return claimant && this.#decision(claimant.path);
  }

  /** A debate speaks for its record, unless people have since changed the record's status. */
  #describe(decision: Decision): FoundDecision {
    const { debate, record } = decision;
    const filed = record && read(record);
    const { question = "", decision: text = "", date } = debate ?? filed ?? {};
    const states = [debate?.state, filed?.state].flatMap((state) => state ?? []);
    // One of the two may not have heard yet that the other was accepted.
    const settled = states.filter((state) => state !== "proposed");
    const stated = settled.find((state) => !stands(state)) ?? settled[0] ?? states[0] ?? "";
    const successor = this.#successorOf(decision);
    const isUnmarked = successor && !isReplaced(standingOf(stated));
    return {
      debateId: debate?.debateId,
      url: urlOf(decision),
      question: shorten(question, CHARACTERS.question),
      decision: shorten(text, CHARACTERS.decision),
      state: isUnmarked ? "superseded" : stated,
      date,
      successor: successor && urlOf(successor),
    };
  }

  #asPrecedent(decision: Decision, isChallenged = false): Precedent {
    const { question, url, decision: text, state, date, successor } = this.#describe(decision);
    const reasons = decision.debate?.reasons || (decision.record && read(decision.record).reasons);
    return {
      title: shorten(cleanLine(question), CHARACTERS.title),
      url,
      decision: shorten(cleanLine(text), isChallenged ? CHARACTERS.decision : CHARACTERS.precedent),
      state,
      date,
      successor,
      ...(isChallenged && { challenged: true }),
      ...(isChallenged && reasons && { reasons: shorten(cleanLine(reasons), CHARACTERS.reasons) }),
    };
  }
}

import type { DecidedDebate } from "../clerk/repo/decided.ts";
import type { Anchor } from "../debate/anchors.ts";
import { folderOf } from "../evidence/code/file-tree.ts";
import { TimeSlices } from "../evidence/code/time-slice.ts";
import type { FileChange } from "../evidence/ports.ts";
import { cleanLine, shorten } from "../text/clean.ts";
import { formatPlace } from "../text/place.ts";
import { withoutSecrets } from "../text/secrets/without-secrets.ts";
import type { Base } from "./base.ts";
import { Change, type Touch } from "./change.ts";
import type { Files } from "./files.ts";
import { rangesOf } from "./lines.ts";
import { isRoutine } from "./named-paths.ts";
import { type Decision, decisionsOf, standingAmong } from "./standing.ts";

/** How many files one check may fetch: `all` together, and of those `spare` on the chance that lines have left their file. */
export interface Allowance {
  all: number;
  spare: number;
}

export interface CheckRequest {
  base: Base;
  debates: DecidedDebate[];
  head: string;
  changes: FileChange[];
  /** The number of the pull request, if it is one. */
  pull?: number;
  files: Files;
  allowance: Allowance;
}

/** A standing decision that a change touches. */
export interface Reminder {
  title: string;
  /** The question that a debate answered, or the decision in a record's own words. */
  question?: string;
  text?: string;
  /** The number of its debate. */
  number?: number;
  /** The path of its record. */
  path?: string;
  url: string;
  touched: Touch[];
  runs: string[];
}

export interface Checked {
  /** Those whose cited lines are touched come first, and then the newest. */
  reminders: Reminder[];
  /** What could not be checked, in sentences. */
  notes: string[];
}

const TEXT_LENGTH = 300;

/** One for each file, with its lines in order. */
function merged(touches: Touch[]): Touch[] {
  return [...new Map(touches.map((touch) => [touch.path, touch])).values()].map((touch) => {
    const numbers = touches
      .flatMap(({ path, lines }) => (path === touch.path ? lines : []))
      .flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, offset) => first + offset));
    return { ...touch, lines: rangesOf([...new Set(numbers)].sort((a, b) => a - b)) };
  });
}

/** Each file under its own path, and under every folder above it. */
function byPlace(touches: Touch[]): Map<string, Touch[]> {
  const places = new Map<string, Touch[]>();
  for (const touch of touches) {
    for (let place = touch.path; place; place = folderOf(place)) {
      const inside = places.get(place) ?? [];
      places.set(place, inside);
      inside.push(touch);
    }
  }
  return places;
}

class Check {
  readonly #request: CheckRequest;
  readonly #change: Change;
  readonly #rewritten: Map<string, Touch[]>;
  readonly #notes = new Set<string>();
  #fetched = 0;

  constructor(request: CheckRequest) {
    const { base, head, changes } = request;
    this.#request = request;
    this.#change = new Change(changes, {
      atBase: async (path) => (base.tree.file(path) ? this.#lines(base.commit, path) : undefined),
      atHead: (path) => this.#lines(head, path),
      note: (message) => this.#notes.add(message),
    });
    this.#rewritten = byPlace(this.#change.rewritten().filter(({ path }) => !isRoutine(path)));
  }

  async run(): Promise<Checked> {
    const { base, debates } = this.#request;
    const all = decisionsOf(debates, base.records);
    const open = all.filter((decision) => !decision.debate?.isSuperseded && !this.#isItsOwn(decision)).reverse();
    const readable = this.#worthReading(open.flatMap(({ anchors }) => anchors));
    const touches = new Map<Decision, Touch[]>();
    const slices = new TimeSlices();
    for (const decision of open) {
      if (slices.isDue) await slices.giveWay();
      const found = await this.#inNamedPaths(decision);
      for (const anchor of decision.anchors) if (readable.has(anchor)) found.push(...(await this.#inLines(anchor)));
      if (found.length > 0) touches.set(decision, merged(found));
    }

    const reminders: Reminder[] = [];
    for (const [decision, words] of standingAmong([...touches.keys()], all)) {
      reminders.push(await reminderOf(decision, words, touches.get(decision) ?? []));
    }
    const citesLines = ({ touched }: Reminder): number => Number(touched.some(({ lines }) => lines.length > 0));
    const unread = base.unread.length > 0 ? [`These records could not be read: ${base.unread.join(", ")}.`] : [];
    return { reminders: reminders.sort((a, b) => citesLines(b) - citesLines(a)), notes: [...unread, ...this.#notes] };
  }

  /** The decision was made on this pull request, or the change is to its record. */
  #isItsOwn({ debate, record }: Decision): boolean {
    const { pull } = this.#request;
    const madeOn = [debate?.number, debate?.source, numberIn(record?.debateUrl)];
    const paths = [record?.path ?? debate?.record].flatMap((path) => path ?? []);
    return (pull !== undefined && madeOn.includes(pull)) || paths.some((path) => this.#change.has(path));
  }

  /**
   * Lines that are cited in a changed file are always read. Other cited lines may have moved into a changed file, which
   * shows only in their text. All of those are read if the allowance covers them, or else only those whose file is gone.
   */
  #worthReading(anchors: Anchor[]): Set<Anchor> {
    const { base, files, allowance } = this.#request;
    const isFree = ({ commit, path }: Anchor): boolean => this.#change.has(path) || files.isAtHand(commit, path);
    const costly = anchors.filter((anchor) => !isFree(anchor));
    const isAffordable = (some: Anchor[]): boolean =>
      new Set(some.map(({ commit, path }) => `${commit} ${path}`)).size <= allowance.spare;
    const ofMissingFiles = costly.filter(({ path }) => !base.tree.file(path));
    const affordable = isAffordable(costly)
      ? costly
      : ofMissingFiles.slice(0, isAffordable(ofMissingFiles) ? undefined : allowance.spare);
    const unread = new Set(ofMissingFiles.slice(affordable.length).map(({ path }) => path));
    if (unread.size > 0) this.#notes.add(`Cited files are gone, and were not looked for: ${[...unread].join(", ")}.`);
    return new Set([...anchors.filter(isFree), ...affordable]);
  }

  async #inLines(anchor: Anchor): Promise<Touch[]> {
    const { commit, path, lines } = anchor;
    const file = await this.#lines(commit, path);
    if (file) return this.#change.touching(anchor, { file, lines });
    this.#notes.add(`${formatPlace(path, lines)} could not be read at ${commit.slice(0, 7)}, so it was not checked.`);
    return [];
  }

  async #inNamedPaths({ record }: Decision): Promise<Touch[]> {
    const found: Touch[] = [];
    for (const path of record?.paths ?? []) {
      const inside = this.#rewritten.get(path);
      if (inside && !(await this.#request.base.named.isBusy(path))) found.push(...inside);
    }
    return found;
  }

  async #lines(commit: string, path: string): Promise<string[] | undefined> {
    const { files, allowance } = this.#request;
    if (!files.isAtHand(commit, path)) this.#fetched += 1;
    if (files.isAtHand(commit, path) || this.#fetched <= allowance.all) return files.lines(commit, path);
    this.#notes.add(`One check reads at most ${allowance.all} files.`);
    return undefined;
  }
}

function numberIn(debateUrl: string | undefined): number | undefined {
  return Number(/\/(\d{1,9})$/.exec(debateUrl ?? "")?.[1]) || undefined;
}

async function reminderOf(
  { debate, record }: Decision,
  words: { title: string; text: string },
  touched: Touch[],
): Promise<Reminder> {
  const clear = async (text: string): Promise<string> => shorten(cleanLine(await withoutSecrets(text)), TEXT_LENGTH);
  const [title, text] = [await clear(words.title), await clear(words.text)];
  return {
    ...(debate ? { title: text, question: title } : { title, text }),
    number: debate?.number,
    path: record?.path,
    url: record?.url || (debate?.url ?? ""),
    touched,
    runs: debate?.runs ?? [],
  };
}

/** The standing decisions whose grounds a change touches. It calls no model, and runs nothing. */
export function checkChange(request: CheckRequest): Promise<Checked> {
  return new Check(request).run();
}

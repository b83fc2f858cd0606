import { z } from "zod";
import type { Investigator, Outline } from "../../debate/evidence.ts";
import { LOOKUPS } from "../../debate/limits.ts";
import { shorten } from "../../text/clean.ts";
import { fairShare } from "../../text/fitting.ts";
import type { Revision } from "../code/revision.ts";
import type { Lines } from "../references.ts";
import { linesOf, readPath } from "./read.ts";
import type { Result } from "./result.ts";
import { NOTE_ROOM, saying } from "./result.ts";
import { searchFor } from "./search.ts";

const MAX_INPUT = 200;
/** Each costs requests that no archive saves. */
const ISSUES_PER_TURN = 6;

const Text = z.string().max(MAX_INPUT);
const LineRange = z
  .preprocess((given) => String(given).match(/\d+/g)?.map(Number), z.array(z.int()).min(1).max(2))
  .transform(([from = 1, to]): Lines => {
    const [first = 1, last = 1] = [from, to ?? from + 99].sort((a, b) => a - b);
    return [Math.max(1, first), Math.max(1, last)];
  });
const Lookup = z.union([
  // A key that was ignored would look like a search of just that folder.
  z.strictObject({ search: Text.min(1), in: Text.nullish() }),
  z.object({ read: z.union([Text, z.int().transform((number) => `#${number}`)]), lines: LineRange.nullish() }),
  z.object({ list: Text }),
]);

const MALFORMED = `This is no look-up. Use {"search": "PATTERN", "in": "GLOB"}, {"read": "PATH", "lines": [FIRST, LAST]} or {"list": "FOLDER"}, with no other key. Each capitalised word is one text of at most ${MAX_INPUT} characters, or a number.`;

/** With one backslash, `\b` is valid JSON for a backspace. */
function withWordEdges(pattern: string): string {
  return pattern.replaceAll("\b", "\\b");
}

export interface Surroundings {
  revision: Revision;
  /** An issue or pull request with its discussion. Undefined if there is none with this number. */
  issueText(number: number): Promise<string | undefined>;
  isOutage(error: unknown): boolean;
}

/** One turn's look-ups. Whatever is wrong with one becomes its result, and the turn goes on. */
export class Investigation implements Investigator {
  readonly outline: Outline;
  readonly #around: Surroundings;
  readonly #issues = new Map<number, string | undefined>();
  readonly #read = new Set<string>();
  readonly #seen = new Set<string>();

  constructor(around: Surroundings, outline: Outline) {
    this.#around = around;
    this.outline = outline;
  }

  async lookUp(requests: unknown[], characters: number, fits: (text: string) => boolean): Promise<string> {
    const taken = requests.slice(0, LOOKUPS.perStep);
    const results: Result[] = [];
    for (const request of taken) results.push(await this.#run(request));
    const titles = taken.map((request, index) => `=== ${index + 1}. ${shorten(JSON.stringify(request), MAX_INPUT)}\n`);
    const extra = requests.length - taken.length;
    const note = extra > 0 ? [`[${extra} more were not run: a step takes ${LOOKUPS.perStep} look-ups.]`] : [];

    for (let room = characters - [...titles, ...note].join("\n\n").length; ; room = Math.floor(room / 2)) {
      const share = fairShare(
        results.map((result) => result(room).text.length),
        room,
      );
      const shown = results.map((result) => (result(room).text.length > share ? result(share) : result(room)));
      const text = [...shown.map((result, index) => titles[index] + result.text), ...note].join("\n\n");
      if (!fits(text) && room > NOTE_ROOM) continue;
      for (const { read, seen = [] } of shown) {
        if (read) this.#read.add(read);
        for (const path of seen) this.#seen.add(path);
      }
      return text;
    }
  }

  filesRead(argument: string): string[] {
    return [...new Set([...this.#read, ...[...this.#seen].filter((path) => argument.includes(path))])];
  }

  async #run(request: unknown): Promise<Result> {
    const { revision, isOutage } = this.#around;
    const lookup = Lookup.safeParse(request).data;
    if (!lookup) return saying(MALFORMED);
    try {
      if ("search" in lookup) return await searchFor(revision, withWordEdges(lookup.search), lookup.in ?? "");
      if ("list" in lookup) return await readPath(revision, lookup.list.trim());
      const [, path = "", range] = /^(.*?)(?:(?::|#L)(\d+(?:-L?\d+)?))?$/s.exec(lookup.read.trim()) ?? [];
      const lines = lookup.lines ?? LineRange.safeParse(range).data;
      return await (/^#\d{1,9}$/.test(path) ? this.#readIssue(path, lines) : readPath(revision, path, lines));
    } catch (error) {
      if (!isOutage(error)) throw error;
      return saying("GitHub did not answer, so this look-up was not made. It says nothing about what exists.");
    }
  }

  async #readIssue(name: string, lines: Lines | undefined): Promise<Result> {
    const number = Number(name.slice(1));
    if (!this.#issues.has(number)) {
      if (this.#issues.size >= ISSUES_PER_TURN) return saying(`A turn reads at most ${ISSUES_PER_TURN} issues.`);
      this.#issues.set(number, await this.#around.issueText(number));
    }
    const text = this.#issues.get(number);
    return text === undefined ? saying(`There is no issue or pull request ${name}.`) : linesOf(name, text, lines);
  }
}

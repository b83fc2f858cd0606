import type { Investigator, LookupHelp, LookupStep, Outline } from "../../debate/evidence.ts";
import { LOOKUPS } from "../../debate/limits.ts";
import type { Shortfall } from "../../debate/shortfalls.ts";
import { shorten } from "../../text/clean.ts";
import { fairShare } from "../../text/fitting.ts";
import type { LookupParser, ParsedLookup, Surroundings } from "./lookup.ts";
import { MAX_INPUT } from "./lookup.ts";
import type { Result } from "./result.ts";
import { NOTE_ROOM, saying } from "./result.ts";
import { LOOKUP_TABLE } from "./table.ts";

/** One request of a step, with the title of its result. `lookup` is absent if the request fits no look-up. */
interface Asked {
  title: string;
  lookup?: ParsedLookup;
}

/** One turn's look-ups. Whatever is wrong with one becomes its result, and the turn goes on. */
export class Investigation implements Investigator {
  readonly outline: Outline;
  readonly keys: readonly string[];
  readonly offered: readonly (LookupHelp & { usage: string; parse: LookupParser })[];
  readonly shortfalls = new Set<Shortfall>();
  readonly #around: Surroundings;
  readonly #read = new Set<string>();
  readonly #seen = new Set<string>();

  constructor(around: Surroundings, outline: Outline) {
    this.#around = around;
    this.outline = outline;
    this.keys = LOOKUP_TABLE.map(({ key }) => key);
    this.offered = LOOKUP_TABLE.flatMap(({ open, key, example, usage }) => {
      const opened = open(around);
      return opened ? { key, example, usage, ...opened } : [];
    });
  }

  step(requests: unknown[]): LookupStep {
    const asked = requests.slice(0, LOOKUPS.perStep).map((request, index) => ({
      title: `=== ${index + 1}. ${shorten(JSON.stringify(request), MAX_INPUT)}\n`,
      lookup: this.offered.map(({ parse }) => parse(request)).find(Boolean),
    }));
    return {
      progress: asked.flatMap(({ lookup }) => lookup?.progress ?? []),
      run: (characters, fits) => this.#answer(asked, requests.length - asked.length, characters, fits),
    };
  }

  filesRead(argument: string): string[] {
    return [...new Set([...this.#read, ...[...this.#seen].filter((path) => argument.includes(path))])];
  }

  async #answer(asked: Asked[], extra: number, characters: number, fits: (text: string) => boolean): Promise<string> {
    const results: Result[] = [];
    for (const { lookup } of asked) results.push(lookup ? await this.#run(lookup) : this.#noLookup());
    const titles = asked.map(({ title }) => title);
    const note = extra > 0 ? [`[${extra} more were not run: a step takes ${LOOKUPS.perStep} look-ups.]`] : [];

    for (let room = characters - [...titles, ...note].join("\n\n").length; ; room = Math.floor(room / 2)) {
      const share = fairShare(
        results.map((result) => result(room).text.length),
        room,
      );
      const shown = results.map((result) => (result(room).text.length > share ? result(share) : result(room)));
      const text = [...shown.map((result, index) => titles[index] + result.text), ...note].join("\n\n");
      if (!fits(text) && room > NOTE_ROOM) continue;
      for (const { read, seen = [], shortfall } of shown) {
        if (shortfall) this.shortfalls.add(shortfall);
        if (read) this.#read.add(read);
        for (const path of seen) this.#seen.add(path);
      }
      return text;
    }
  }

  async #run(lookup: ParsedLookup): Promise<Result> {
    try {
      return await lookup.run();
    } catch (error) {
      if (!this.#around.isOutage(error)) throw error;
      this.shortfalls.add("lookup_failed");
      return saying(
        "The repository could not be read just now, so this look-up was not made. It says nothing about what exists.",
      );
    }
  }

  #noLookup(): Result {
    const shapes = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(this.offered.map(({ usage }) => usage));
    return saying(
      `This is no look-up. Use ${shapes}, with no other key. Each capitalised word is one text of at most ${MAX_INPUT} characters, or a number.`,
    );
  }
}

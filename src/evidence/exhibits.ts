import type { Check, Exhibit, ReadExhibit } from "../debate/evidence.ts";
import { Checker } from "./checker.ts";
import { type PinInput, pinExhibits } from "./pin.ts";
import type { RepoReader } from "./repo-reader.ts";
import { excerpt, Sources } from "./sources.ts";

/** What readers are given, in characters. */
export const READ_LIMIT = { each: 20_000, together: 60_000 } as const;

/** One repo's evidence: what a debate names, and whether its arguments cite it truly. */
export class Exhibits {
  readonly #sources: Sources;
  readonly #checker: Checker;

  constructor(reader: RepoReader) {
    this.#sources = new Sources(reader);
    this.#checker = new Checker(this.#sources);
  }

  /** What cannot be read is marked. Only a passing GitHub failure is thrown, since the pins are for good. */
  pin(input: PinInput): Promise<Exhibit[]> {
    return pinExhibits(this.#sources, input);
  }

  /** While GitHub fails, an exhibit comes back with neither content nor a problem. */
  async read(exhibits: Exhibit[]): Promise<ReadExhibit[]> {
    const whole = await Promise.all(exhibits.map((exhibit) => this.#readWhole(exhibit)));
    const room = fairShare(whole.map(({ content = "" }) => content.length));
    return whole.map((exhibit) => {
      const { content = "" } = exhibit;
      return content.length > room ? { ...exhibit, content: cut(content, room), shortened: true } : exhibit;
    });
  }

  /** Never throws: what GitHub does not answer in time is `unchecked`. */
  check(text: string, exhibits: Exhibit[]): Promise<Check[]> {
    return this.#checker.check(text, exhibits);
  }

  async #readWhole(exhibit: Exhibit): Promise<ReadExhibit> {
    try {
      const { text, problem } = await this.#sources.of(exhibit);
      return problem ? { ...exhibit, problem } : { ...exhibit, content: excerpt(text, exhibit.lines) };
    } catch (error) {
      if (this.#sources.reader.isOutage(error)) return exhibit;
      throw error;
    }
  }
}

/** The most that any one may take, once the short ones have left what they do not need. */
function fairShare(lengths: number[]): number {
  let left: number = READ_LIMIT.together;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.min(READ_LIMIT.each, Math.floor(left / (lengths.length - index)));
    if (length > share) return share;
    left -= length;
  }
  return READ_LIMIT.each;
}

function cut(content: string, room: number): string {
  const lineEnd = content.lastIndexOf("\n", room);
  return content.slice(0, lineEnd > room / 2 ? lineEnd : room).replace(/\p{Cs}$/u, "");
}

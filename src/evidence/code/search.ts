import type { ExhibitProblem } from "../../debate/evidence.ts";
import { MARK } from "../../text/secrets/look.ts";
import type { TreeFile } from "./file-tree.ts";
import type { PathTest } from "./glob.ts";
import { fileKindOf, looksBinary } from "./paths.ts";
import type { Pattern } from "./pattern.ts";
import { cleared, type Revision } from "./revision.ts";
import { MAX_FILE_BYTES } from "./texts.ts";
import { TimeSlices } from "./time-slice.ts";

/** A matching line, by the offset of what was found in it. */
export type Hit = number;

export interface FileHits {
  path: string;
  rank: number;
  text: string;
  count: number;
  /** The first few. */
  hits: Hit[];
}

export interface SearchResult {
  /** Best first. */
  files: FileHits[];
  /** Further files with a match, which were not counted through. */
  morePaths: string[];
  matchingNames: string[];
  /** How many files the glob let in, and those that were not searched, by reason. */
  inScope: number;
  unsearched: Map<string, string[]>;
  longLines: number;
}

const MAX_WORK_MS = 10_000;
const COUNTED_FILES = 100;
const HITS_KEPT = 40;
const REASONS: Partial<Record<ExhibitProblem, string>> = {
  binary: "binary",
  too_large: `over ${MAX_FILE_BYTES / 1024} KiB`,
  link: "links or submodules",
};

/**
 * Blanks each `[secret]`, keeping the offsets. Secrets are replaced only in files whose raw text may match, so a
 * pattern such as `guess|secret` could otherwise test a guess at one.
 */
function aroundSecrets(text: string): string {
  return text.replaceAll(MARK, "\n".repeat(MARK.length));
}

/** Whether a file that a person may have written went unsearched. Binary files, links and generated files are no loss. */
export function leftOutText({ unsearched }: SearchResult): boolean {
  const mayMatter = (path: string): boolean => !looksBinary(path) && fileKindOf(path) !== "generated";
  return [...unsearched].some(
    ([reason, paths]) => reason !== REASONS.binary && reason !== REASONS.link && paths.some(mayMatter),
  );
}

/** One search of a commit. It takes linear time, in slices, and ten seconds of work at most. */
export class Search {
  readonly #revision: Revision;
  readonly #pattern: Pattern;
  readonly #slices = new TimeSlices();
  #longLines = 0;

  constructor(revision: Revision, pattern: Pattern) {
    this.#revision = revision;
    this.#pattern = pattern;
  }

  async run(isInScope: PathTest): Promise<SearchResult> {
    const revision = this.#revision;
    const files: TreeFile[] = [];
    await revision.tree.rankAll();
    const named = new Set<TreeFile>();
    for (const file of revision.tree.filesUnder("")) {
      if (this.#slices.isDue) await this.#slices.giveWay();
      if (!isInScope(file.path)) continue;
      files.push(file);
      if (this.#pattern.matches(this.#pattern.comparable(file.path))) named.add(file);
    }
    files.sort((a, b) => a.rank - b.rank || Number(named.has(b)) - Number(named.has(a)));

    const unsearched = new Map<string, string[]>();
    const found: FileHits[] = [];
    const morePaths: string[] = [];
    const leave = (path: string, reason: string): void => {
      if (!unsearched.has(reason)) unsearched.set(reason, []);
      unsearched.get(reason)?.push(path);
    };
    for await (const batch of files.length > 0 ? this.#slices.between(revision.many.each(files)) : []) {
      for (const [{ path, rank }, read] of batch) {
        if (this.#slices.isDue) await this.#slices.giveWay();
        if (typeof read === "string") leave(path, read);
        else if (read.problem) leave(path, REASONS[read.problem] ?? "missing");
        else if (this.#isOutOfTime) leave(path, "left when time ran out");
        else if (this.#pattern.nextCandidate(this.#pattern.comparable(read.text), 0) >= 0) {
          const isCounted = found.length < COUNTED_FILES;
          const text = this.#pattern.comparable((await cleared(read)).text ?? "");
          const { count, hits } = await this.#scan(aroundSecrets(text), isCounted ? Number.POSITIVE_INFINITY : 1);
          if (count > 0 && isCounted) found.push({ path, rank, text, count, hits });
          else if (count > 0) morePaths.push(path);
        }
      }
    }
    return {
      files: found.sort((a, b) => a.rank - b.rank || b.count - a.count),
      morePaths,
      matchingNames: files.filter((file) => named.has(file)).map(({ path }) => path),
      inScope: files.length,
      unsearched,
      longLines: this.#longLines,
    };
  }

  get #isOutOfTime(): boolean {
    return this.#slices.workedMs > MAX_WORK_MS;
  }

  async #scan(text: string, most: number): Promise<Pick<FileHits, "count" | "hits">> {
    const hits: Hit[] = [];
    let count = 0;
    for (let from = 0; count < most; ) {
      if (this.#slices.isDue) await this.#slices.giveWay();
      const at = this.#pattern.nextCandidate(text, from);
      if (at < 0) break;
      const start = at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1;
      const next = text.indexOf("\n", at);
      const end = next < 0 ? text.length : next;
      const verdict = this.#pattern.judge(text.slice(start, end), at - start);
      if (verdict === "unsure") this.#longLines += 1;
      if (verdict === true) count += 1;
      if (verdict === true && hits.length < HITS_KEPT) hits.push(at);
      from = end + 1;
    }
    return { count, hits };
  }
}

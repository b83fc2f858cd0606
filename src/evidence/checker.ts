import type { Check, Exhibit } from "../debate/evidence.ts";
import { cleanLine, shorten } from "../text/clean.ts";
import { type Citation, findCitations, holdsQuote } from "./citations.ts";
import { bothSides, linesInPatch } from "./diff.ts";
import { type FileReference, leavesRepo } from "./references.ts";
import { excerpt, type Sources, withLines } from "./sources.ts";

type Finding = Pick<Check, "result" | "url">;
type FileCitation = Citation & FileReference;

const MAX_CHECKS = 10;
const MAX_OTHER_FILES = 5;
const STORED = { cited: 120, quote: 80, url: 400 };
/** An argument waits no longer than this for GitHub. */
const PATIENCE_MS = 5_000;
const HEAD_TTL_MS = 60_000;

const UNCHECKED: Finding = { result: "unchecked" };
const NOT_FOUND: Finding = { result: "not_found" };

/** Checks an argument's citations against the exhibits and, in a public repo only, against other files. */
export class Checker {
  readonly #sources: Sources;
  #open: { isPublic: boolean; head?: string; until: number } | undefined;

  constructor(sources: Sources) {
    this.#sources = sources;
  }

  async check(text: string, exhibits: Exhibit[]): Promise<Check[]> {
    const citations = findCitations(text, MAX_CHECKS);
    if (citations.length === 0) return [];
    const findings: Finding[] = [];
    const others = new Set<string>();
    const deadline = Date.now() + PATIENCE_MS;
    const inTurn = async (): Promise<void> => {
      for (const citation of citations) {
        if (Date.now() >= deadline) return;
        findings.push(await this.#find(citation, exhibits, others).catch(() => UNCHECKED));
      }
    };
    let timer: NodeJS.Timeout | undefined;
    await Promise.race([inTurn(), new Promise((resolve) => (timer = setTimeout(resolve, PATIENCE_MS)))]);
    clearTimeout(timer);
    return citations.map((citation, index) => toCheck(citation, findings[index] ?? UNCHECKED));
  }

  async #find(citation: Citation, exhibits: Exhibit[], others: Set<string>): Promise<Finding> {
    if (!(await this.#sources.isHere(citation))) return UNCHECKED;
    if (citation.kind === "issue") {
      const exhibit = exhibits.find(({ name }) => name === `#${citation.number}`);
      const { text, changes } = exhibit ? await this.#sources.of(exhibit) : {};
      if (text === undefined) return UNCHECKED;
      const finding = judge(changes ? bothSides(text) : text, citation, exhibit?.url);
      // Only the diff of a pull request is an exhibit, and the words may be from its description.
      return changes && finding.result === "not_found" ? UNCHECKED : finding;
    }
    if (leavesRepo(citation.path)) return NOT_FOUND;
    const named = exhibits.filter(
      (exhibit) => exhibit.kind === "file" && names(citation, exhibit.name, exhibit.commit),
    );
    const shown = await this.#inExhibits(citation, named);
    if (shown) return shown;
    const changed = await this.#inDiffs(citation, exhibits);
    if (changed?.finding) return changed.finding;

    const known = named.find(({ commit }) => commit) ?? changed;
    others.add(known?.name ?? citation.path);
    if (others.size > MAX_OTHER_FILES) return UNCHECKED;
    return this.#inRepo(citation, known);
  }

  /** Undefined when the exhibits leave out the place that is cited. */
  async #inExhibits(citation: FileCitation, exhibits: Exhibit[]): Promise<Finding | undefined> {
    const { lines } = citation;
    let finding: Finding | undefined;
    for (const exhibit of exhibits) {
      if (exhibit.problem === "not_found" && !citation.home && exhibit.name === citation.path) finding ??= NOT_FOUND;
      const covered = !exhibit.lines || !lines || (lines[0] >= exhibit.lines[0] && lines[1] <= exhibit.lines[1]);
      const { text } = await this.#sources.of(exhibit);
      if (text === undefined || !covered) continue;
      const cited = lines ?? exhibit.lines;
      const here = judge(excerpt(text, cited), citation, exhibit.url && withLines(exhibit.url, cited));
      if (here.result === "verified") return here;
      if (lines || !exhibit.lines) finding = here;
    }
    return finding;
  }

  async #inDiffs(
    citation: FileCitation,
    exhibits: Exhibit[],
  ): Promise<{ name: string; commit?: string; finding?: Finding } | undefined> {
    for (const exhibit of exhibits.filter(({ kind }) => kind === "pull")) {
      const { changes = [] } = await this.#sources.of(exhibit);
      const change = changes.find(({ filename }) => names(citation, filename, exhibit.commit));
      if (!change) continue;
      const patch = change.patch ?? "";
      const shown = citation.lines ? linesInPatch(patch, citation.lines) : bothSides(patch);
      const finding = judge(shown, citation, exhibit.url);
      const settled = finding.result === "verified" || (citation.lines && shown !== undefined);
      return { name: change.filename, commit: exhibit.commit, finding: settled ? finding : undefined };
    }
    return undefined;
  }

  async #inRepo(citation: FileCitation, known?: { name: string; commit?: string }): Promise<Finding> {
    const { isPublic, head } = await this.#openness();
    if (!isPublic) return UNCHECKED;
    const reference = known ? { ...citation, home: undefined, path: known.name } : citation;
    const file = await this.#sources.pinFile(reference, async () => known?.commit ?? head);
    // A bare name may be a file of some folder.
    if (file.problem === "not_found") return citation.sure && citation.path.includes("/") ? NOT_FOUND : UNCHECKED;
    if (file.problem === "bad_lines") return NOT_FOUND;
    const { text } = await this.#sources.of(file);
    return text === undefined ? UNCHECKED : judge(excerpt(text, citation.lines), citation, file.url);
  }

  /** Asked again now and then, since a repo can be made private while Court runs. */
  async #openness(): Promise<{ isPublic: boolean; head?: string }> {
    if (this.#open && this.#open.until > Date.now()) return this.#open;
    const info = await this.#sources.reader.facts("fresh");
    const head = info.private ? undefined : await this.#sources.reader.tipOf(info.defaultBranch);
    this.#open = { isPublic: !info.private, head, until: Date.now() + HEAD_TTL_MS };
    return this.#open;
  }
}

/** A path may leave out its leading folders. A link to a commit names the file at that commit only. */
function names({ home, path }: FileReference, name: string, commit = ""): boolean {
  if (!home) return `/${name}`.endsWith(`/${path}`);
  const [ref = "", ...rest] = path.split("/");
  return rest.join("/") === name && (commit.startsWith(ref) || !/^[\da-f]{7,40}$/.test(ref));
}

function judge(text: string | undefined, { quote }: Citation, url: string | undefined): Finding {
  return text !== undefined && (!quote || holdsQuote(text, quote)) ? { result: "verified", url } : NOT_FOUND;
}

function toCheck(citation: Citation, { result, url }: Finding): Check {
  const quote = citation.quote && shorten(cleanLine(citation.quote), STORED.quote);
  return { cited: citedAs(citation), quote, url: url && url.length <= STORED.url ? url : undefined, result };
}

function citedAs(citation: Citation): string {
  if (citation.kind === "issue") return `#${citation.number}`;
  const { home, path, lines } = citation;
  const name = shorten(home ? path.replace(/^[^/]*\//, "") : path, STORED.cited);
  return lines ? `${name}:${[...new Set(lines)].join("-")}` : name;
}

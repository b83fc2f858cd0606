import { kindOf } from "../../debate/actor.ts";
import type { FileCitation } from "../../debate/citation.ts";
import { type CitedSource, type Exhibit, isDiff } from "../../debate/evidence.ts";
import { entriesOf } from "../../debate/state/debate.ts";
import { isEndOf, type Lines } from "../../text/place.ts";
import { bothSides, linesInPatch } from "../diff.ts";
import { excerpt, withLines } from "../lines.ts";
import type { Claimed } from "./find.ts";
import { type CheckScope, type Finding, inText, NOT_FOUND, UNCHECKED } from "./finding.ts";
import { holdsQuote, linesHolding } from "./quotes.ts";
import { leavesRepo } from "./references.ts";

/**
 * How many files are checked for a person or an outside agent, besides those that the debate has shown. Each costs a
 * request.
 */
const MAX_OTHER_FILES = 5;

/** Checks one argument's citations of files. */
export class FileCheck {
  readonly #scope: CheckScope;
  readonly #otherFiles = new Set<string>();
  #head: Promise<string | undefined> | undefined;

  constructor(scope: CheckScope) {
    this.#scope = scope;
  }

  async find(citation: Claimed<FileCitation>): Promise<Finding> {
    if (leavesRepo(citation.path)) return NOT_FOUND;
    const named = this.shownFiles().filter(({ name, commit }) => names(citation, name, commit));
    // A path that is whole names that file, though it may also be the end of another's.
    const exact = named.filter(({ name }) => name === citation.path);
    const shown = await this.#inShown(citation, exact.length > 0 ? exact : named);
    if (shown) return shown;
    const changed = await this.#inDiffs(citation);
    return (
      changed?.finding ??
      this.#inRepo(citation, exact.find(({ commit }) => commit) ?? named.find(({ commit }) => commit) ?? changed)
    );
  }

  /** The files that everyone in the debate has seen: the exhibits, and the lines that Court's own models have cited. */
  shownFiles(): Exhibit[] {
    const byHouse = entriesOf(this.#scope.debate, "argued")
      .filter(({ speakerId }) => kindOf(speakerId) === "house")
      .flatMap(({ checks = [] }) =>
        checks.flatMap(({ source, url }) =>
          source?.kind === "file" && source.lines ? { ...source, kind: source.kind, url } : [],
        ),
      );
    return [...this.#scope.debate.exhibits, ...byHouse].filter(({ kind }) => kind === "file");
  }

  /** Undefined when what is shown leaves out the place that is cited. */
  async #inShown(citation: Claimed<FileCitation>, shown: Exhibit[]): Promise<Finding | undefined> {
    const { lines } = citation;
    let finding: Finding | undefined;
    for (const file of shown) {
      if (file.problem === "not_found" && !citation.home && file.name === citation.path) finding ??= NOT_FOUND;
      const covered = !file.lines || !lines || (lines[0] >= file.lines[0] && lines[1] <= file.lines[1]);
      const { text } = await this.#scope.sources.of(file);
      if (text === undefined || !covered) continue;
      const here = inLines(text, citation, { ...file, lines: lines ?? file.lines });
      if (here.result === "verified") return here;
      if (lines || !file.lines) finding = here;
    }
    return finding;
  }

  async #inDiffs(
    citation: Claimed<FileCitation>,
  ): Promise<{ name: string; commit?: string; finding?: Finding } | undefined> {
    for (const pull of this.#scope.debate.exhibits.filter(isDiff)) {
      const { changes = [] } = await this.#scope.sources.of(pull);
      const change = changes.find(({ filename }) => names(citation, filename, pull.commit));
      if (!change) continue;
      const { lines } = citation;
      const file = { kind: "file", name: change.filename, commit: pull.commit, lines } as const;
      const shown = lines ? linesInPatch(change.patch ?? "", lines) : bothSides(change.patch ?? "");
      const url = lines && withLines(await this.#scope.sources.tracker.fileUrl(file.name, pull.commit ?? ""), lines);
      const finding = inText(shown, citation, lines ? { ...file, url } : pull);
      const settled = finding.result === "verified" || (lines && shown !== undefined);
      return { ...file, finding: settled ? finding : undefined };
    }
    return undefined;
  }

  async #inRepo(citation: Claimed<FileCitation>, known?: { name: string; commit?: string }): Promise<Finding> {
    const folder = this.#scope.debate.exhibits.find(
      ({ kind, name, listOnly }) => kind === "folder" && !listOnly && citation.path.startsWith(`${name}/`),
    );
    const reachesEverything = await this.#scope.reachesEverything();
    if (!reachesEverything && !folder) return UNCHECKED;
    this.#otherFiles.add(known?.name ?? citation.path);
    if (this.#scope.speaker !== "house" && this.#otherFiles.size > MAX_OTHER_FILES) return UNCHECKED;

    const reference = known ? { ...citation, home: undefined, path: known.name } : citation;
    const file = await this.#scope.sources.pinPath(reference, known?.commit ?? folder?.commit ?? (await this.commit()));
    if (!reachesEverything && !file.name.startsWith(`${folder?.name}/`)) return UNCHECKED;
    if (reference.home && !(await this.#mayFollowLink(file))) return UNCHECKED;
    if (file.problem === "not_found") return citation.sure ? NOT_FOUND : UNCHECKED;
    if (file.problem === "bad_lines") return NOT_FOUND;
    const { text } = await this.#scope.sources.of(file);
    return text === undefined || file.kind !== "file" ? UNCHECKED : inLines(text, citation, file);
  }

  /** A model's link to another commit must show the judge no more than a look-up of the history would. */
  async #mayFollowLink({ name, commit }: Exhibit): Promise<boolean> {
    const { speaker, sources, background } = this.#scope;
    if (speaker === "person" || !commit) return true;
    if (commit === (await this.commit()) || commit === (await sources.code.head())) return true;
    return (await (await background.history())?.shows(commit, name)) ?? false;
  }

  /** The debate's commit. One that was stored in record version 1 has none, and gets the present head. */
  async commit(): Promise<string | undefined> {
    const pinned = this.#scope.debate.snapshot.code?.commit;
    if (pinned) return pinned;
    this.#head ??= this.#scope.sources.code.head();
    return this.#head;
  }
}

/** A path may leave out its leading folders. A link to a commit names the file at that commit only. */
function names({ home, path }: FileCitation, name: string, commit = ""): boolean {
  if (!home) return isEndOf(name, path);
  const [ref = "", ...rest] = path.split("/");
  return rest.join("/") === name && (commit.startsWith(ref) || !/^[\da-f]{7,40}$/.test(ref));
}

/** A quote that was given without lines is pinned to those that hold it. */
export function inLines(whole: string, citation: { quote?: string; lines?: Lines }, file: CitedSource): Finding {
  const text = excerpt(whole, file.lines);
  const { quote } = citation;
  const above = (file.lines?.[0] ?? 1) - 1;
  const holding = text && quote && !citation.lines && holdsQuote(text, quote) ? linesHolding(text, quote) : undefined;
  const lines: Lines | undefined = holding ? [above + holding[0], above + holding[1]] : file.lines;
  return inText(text, citation, { ...file, lines, url: file.url && withLines(file.url, lines) });
}

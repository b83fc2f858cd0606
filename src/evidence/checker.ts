import type { ActorKind } from "../debate/actor.ts";
import { kindOf } from "../debate/actor.ts";
import type { Check, Exhibit } from "../debate/evidence.ts";
import type { IssueDebate } from "../debate/state/debate.ts";
import { entriesOf } from "../debate/state/debate.ts";
import { isAmongTrusted } from "../debate/state/seats.ts";
import { cleanLine, shorten } from "../text/clean.ts";
import type { Citation } from "./citations.ts";
import { findCitations, holdsQuote, linesHolding } from "./citations.ts";
import { bothSides, linesInPatch } from "./diff.ts";
import { postsOf } from "./discussion.ts";
import type { Posting } from "./ports.ts";
import type { FileReference, IssueReference, Lines } from "./references.ts";
import { leavesRepo } from "./references.ts";
import { excerpt, issueText, type Sources, withLines } from "./sources.ts";

type Finding = Pick<Check, "result" | "url" | "source">;
type FileCitation = Citation & FileReference;

const MAX_CHECKS = 20;
/** Each costs a request, unless the house has just read it. */
const MAX_OTHER_FILES = 5;
const MAX_OTHER_ISSUES = 3;
const STORED = { cited: 120, quote: 80, url: 400 };
/** An argument waits no longer than this for GitHub. */
const TIMEOUT_MS = 5_000;

const UNCHECKED: Finding = { result: "unchecked" };
const NOT_FOUND: Finding = { result: "not_found" };

/** Checks the citations of one argument, as far as its speaker may see. */
export class CitationCheck {
  readonly #sources: Sources;
  readonly #debate: IssueDebate;
  readonly #speaker: ActorKind;
  readonly #otherFiles = new Set<string>();
  readonly #posts = new Map<number, Promise<Posting[] | undefined>>();
  #head: Promise<string | undefined> | undefined;

  constructor(sources: Sources, debate: IssueDebate, speakerId: string) {
    this.#sources = sources;
    this.#debate = debate;
    this.#speaker = kindOf(speakerId);
  }

  /** `read` are the files that the speaker has just looked up. */
  async run(text: string, read: readonly string[] = []): Promise<Check[]> {
    const citations = findCitations(text, MAX_CHECKS, [...read, ...this.#shownFiles().map(({ name }) => name)]);
    if (citations.length === 0) return [];
    const findings: Finding[] = [];
    const deadline = Date.now() + TIMEOUT_MS;
    const inTurn = async (): Promise<void> => {
      for (const citation of citations) {
        if (Date.now() >= deadline) return;
        findings.push(await this.#find(citation).catch(() => UNCHECKED));
      }
    };
    let timer: NodeJS.Timeout | undefined;
    await Promise.race([inTurn(), new Promise((resolve) => (timer = setTimeout(resolve, TIMEOUT_MS)))]);
    clearTimeout(timer);
    return citations.map((citation, index) => toCheck(citation, findings[index] ?? UNCHECKED));
  }

  /** In a private repo, a key must not learn from a check what the debate has not shown it. */
  async #reachesEverything(): Promise<boolean> {
    if (!(await this.#sources.facts()).private) return true;
    return this.#speaker !== "agent" && isAmongTrusted(this.#debate.snapshot);
  }

  async #find(citation: Citation): Promise<Finding> {
    if (!(await this.#sources.isHere(citation))) return UNCHECKED;
    if (citation.kind === "issue") return citation.comment ? this.#inComment(citation) : this.#inIssue(citation);
    if (leavesRepo(citation.path)) return NOT_FOUND;
    const named = this.#shownFiles().filter(({ name, commit }) => names(citation, name, commit));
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

  /** The exhibits, and the lines that the house has cited. */
  #shownFiles(): Exhibit[] {
    const byHouse = entriesOf(this.#debate, "argued")
      .filter(({ speakerId }) => kindOf(speakerId) === "house")
      .flatMap(({ checks = [] }) => checks.flatMap(({ source, url }) => (source?.lines ? { ...source, url } : [])));
    return [...this.#debate.exhibits, ...byHouse].filter(({ kind }) => kind === "file");
  }

  /** Undefined when what is shown leaves out the place that is cited. */
  async #inShown(citation: FileCitation, shown: Exhibit[]): Promise<Finding | undefined> {
    const { lines } = citation;
    let finding: Finding | undefined;
    for (const file of shown) {
      if (file.problem === "not_found" && !citation.home && file.name === citation.path) finding ??= NOT_FOUND;
      const covered = !file.lines || !lines || (lines[0] >= file.lines[0] && lines[1] <= file.lines[1]);
      const { text } = await this.#sources.of(file);
      if (text === undefined || !covered) continue;
      const here = inLines(text, citation, { ...file, lines: lines ?? file.lines });
      if (here.result === "verified") return here;
      if (lines || !file.lines) finding = here;
    }
    return finding;
  }

  async #inDiffs(citation: FileCitation): Promise<{ name: string; commit?: string; finding?: Finding } | undefined> {
    for (const pull of this.#debate.exhibits.filter(({ kind }) => kind === "pull")) {
      const { changes = [] } = await this.#sources.of(pull);
      const change = changes.find(({ filename }) => names(citation, filename, pull.commit));
      if (!change) continue;
      const { lines } = citation;
      const file = { kind: "file", name: change.filename, commit: pull.commit, lines } as const;
      const shown = lines ? linesInPatch(change.patch ?? "", lines) : bothSides(change.patch ?? "");
      const url = lines && withLines(await this.#sources.tracker.fileUrl(file.name, pull.commit ?? ""), lines);
      const finding = inText(shown, citation, lines ? { ...file, url } : pull);
      const settled = finding.result === "verified" || (lines && shown !== undefined);
      return { ...file, finding: settled ? finding : undefined };
    }
    return undefined;
  }

  async #inRepo(citation: FileCitation, known?: { name: string; commit?: string }): Promise<Finding> {
    const folder = this.#debate.exhibits.find(
      ({ kind, name }) => kind === "folder" && citation.path.startsWith(`${name}/`),
    );
    const reachesEverything = await this.#reachesEverything();
    if (!reachesEverything && !folder) return UNCHECKED;
    this.#otherFiles.add(known?.name ?? citation.path);
    if (this.#speaker !== "house" && this.#otherFiles.size > MAX_OTHER_FILES) return UNCHECKED;

    const reference = known ? { ...citation, home: undefined, path: known.name } : citation;
    const file = await this.#sources.pinPath(reference, known?.commit ?? folder?.commit ?? (await this.#commit()));
    if (!reachesEverything && !file.name.startsWith(`${folder?.name}/`)) return UNCHECKED;
    if (file.problem === "not_found") return citation.sure ? NOT_FOUND : UNCHECKED;
    if (file.problem === "bad_lines") return NOT_FOUND;
    const { text } = await this.#sources.of(file);
    return text === undefined || file.kind !== "file" ? UNCHECKED : inLines(text, citation, file);
  }

  /** A debate that began under record version 1 has pinned none. */
  async #commit(): Promise<string | undefined> {
    const pinned = this.#debate.snapshot.code?.commit;
    if (pinned) return pinned;
    this.#head ??= this.#sources.code.head();
    return this.#head;
  }

  async #inIssue(citation: Citation & IssueReference): Promise<Finding> {
    const name = `#${citation.number}`;
    const exhibit = this.#debate.exhibits.find((each) => each.name === name);
    const { text, changes } = exhibit ? await this.#sources.of(exhibit) : {};
    const shown = exhibit && inText(text && changes ? bothSides(text) : text, citation, exhibit);
    if (shown?.result === "verified") return shown;

    const posts = await this.#postsOn(citation.number);
    // Only the diff of a pull request is an exhibit, and the words may be from its description.
    if (!posts) return text === undefined || changes ? UNCHECKED : NOT_FOUND;
    const issue = (await this.#reachesEverything()) ? await this.#sources.issue(citation.number) : undefined;
    const inBody = issue && inText(issueText(issue), citation, { kind: "issue", name, url: issue.url });
    if (inBody?.result === "verified") return inBody;
    return posts.map((post) => inPost(post, citation)).find(({ result }) => result === "verified") ?? NOT_FOUND;
  }

  async #inComment(citation: Citation & IssueReference): Promise<Finding> {
    const posts = await this.#postsOn(citation.number);
    const post = posts?.find(({ anchor }) => anchor === citation.comment);
    if (post) return inPost(post, citation);
    // Court's own comments are no evidence, but a link to one is no false citation either.
    const isRecord = this.#debate.transcript.some(({ commentId }) => `issuecomment-${commentId}` === citation.comment);
    return posts && !isRecord ? NOT_FOUND : UNCHECKED;
  }

  /** Undefined where the issue is out of reach. The debate's own discussion never is. */
  async #postsOn(number: number): Promise<Posting[] | undefined> {
    const inReach =
      [this.#debate.number, this.#debate.snapshot.source?.number].includes(number) ||
      (this.#posts.size < MAX_OTHER_ISSUES && (await this.#reachesEverything()));
    if (inReach && !this.#posts.has(number)) this.#posts.set(number, postsOf(this.#sources, number));
    return this.#posts.get(number);
  }
}

/** A path may leave out its leading folders. A link to a commit names the file at that commit only. */
function names({ home, path }: FileReference, name: string, commit = ""): boolean {
  if (!home) return `/${name}`.endsWith(`/${path}`);
  const [ref = "", ...rest] = path.split("/");
  return rest.join("/") === name && (commit.startsWith(ref) || !/^[\da-f]{7,40}$/.test(ref));
}

function inText(text: string | undefined, { quote }: Citation, place: NonNullable<Check["source"]>): Finding {
  if (text === undefined || (quote && !holdsQuote(text, quote))) return NOT_FOUND;
  const { url, ...source } = place;
  return { result: "verified", url, source };
}

/** A quote that was given without lines is pinned to those that hold it. */
function inLines(whole: string, citation: FileCitation, file: Exhibit): Finding {
  const text = excerpt(whole, file.lines);
  const { quote } = citation;
  const above = (file.lines?.[0] ?? 1) - 1;
  const holding = text && quote && !citation.lines && holdsQuote(text, quote) ? linesHolding(text, quote) : undefined;
  const lines: Lines | undefined = holding ? [above + holding[0], above + holding[1]] : file.lines;
  return inText(text, citation, { ...file, lines, url: file.url && withLines(file.url, lines) });
}

function inPost({ text, url, anchor }: Posting, citation: Citation & IssueReference): Finding {
  return inText(text, citation, { kind: "issue", name: `#${citation.number}`, url, comment: anchor });
}

function toCheck(citation: Citation, { result, url, source }: Finding): Check {
  const quote = citation.quote && shorten(cleanLine(citation.quote), STORED.quote);
  return {
    cited: citedAs(citation, source),
    quote,
    url: url && url.length <= STORED.url ? url : undefined,
    result,
    source,
  };
}

function citedAs(citation: Citation, source: Check["source"]): string {
  if (citation.kind === "issue") {
    const comment = source?.comment ?? citation.comment;
    return comment ? `comment ${comment.replace(/^\D+/, "")}` : `#${citation.number}`;
  }
  const { home, path, lines } = citation;
  const name = shorten(
    source?.kind === "file" ? source.name : home ? path.replace(/^[^/]*\//, "") : path,
    STORED.cited,
  );
  return lines ? `${name}:${[...new Set(lines)].join("-")}` : name;
}

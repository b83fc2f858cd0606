import type { Check, CitedText, Exhibit, Investigator, ReadExhibit } from "../debate/evidence.ts";
import type { Run } from "../debate/runs.ts";
import type { Venue } from "../debate/shortfalls.ts";
import type { IssueDebate } from "../debate/state/debate.ts";
import { type Asker, mayCauseRuns } from "../debate/state/runs.ts";
import { isAmongTrusted } from "../debate/state/seats.ts";
import type { Snapshot } from "../debate/state/snapshot.ts";
import { fairShare } from "../text/fitting.ts";
import { Background } from "./background.ts";
import { CitationCheck } from "./citations/checker.ts";
import { readCited } from "./citations/cited.ts";
import { findReferences, listedReferences } from "./citations/references.ts";
import type { Revision } from "./code/revision.ts";
import type { Said } from "./discussion.ts";
import { argumentUrls, readDiscussion, readPosts } from "./discussion.ts";
import { excerpt } from "./lines.ts";
import { exhibitLookups } from "./lookups/in-exhibits.ts";
import { Investigation } from "./lookups/investigation.ts";
import type { Surroundings } from "./lookups/lookup.ts";
import { outlineOf } from "./lookups/outline.ts";
import type { Pinned, PinPlace } from "./pin.ts";
import { pinExhibits, pinIssue } from "./pin.ts";
import { type Ports, unlessOutage } from "./ports.ts";
import { runCodeAt } from "./runs/run-code.ts";
import type { RunCode } from "./runs/runner.ts";
import { type RunWatcher, TurnRuns } from "./runs/turn-runs.ts";
import { issueText, Sources } from "./sources.ts";

/** What readers are given of exhibits, in characters. */
export const READ_LIMIT = { each: 20_000, together: 60_000 } as const;

/**
 * One repository's evidence: the files and issues that a debate names, what models look up, and whether citations are
 * true.
 */
export class Evidence {
  readonly #sources: Sources;
  readonly #ports: Ports;

  constructor(ports: Ports) {
    this.#sources = new Sources(ports);
    this.#ports = ports;
  }

  /**
   * Pins the files and issues that a text mentions. What cannot be read is marked so. An outage is thrown, since a pin
   * is never made again.
   */
  async pin(place: PinPlace, text: string): Promise<Pinned> {
    const { code, exhibits } = await pinExhibits(this.#sources, place, text, findReferences);
    return { code, exhibits: exhibits.map((each) => (each.kind === "folder" ? { ...each, listOnly: true } : each)) };
  }

  /** Pins just what a list of references names. */
  async pinListed(place: PinPlace, text: string): Promise<Exhibit[]> {
    const { exhibits } = await pinExhibits(this.#sources, place, text, listedReferences);
    return exhibits.filter(({ name }) => name !== `#${place.issue.number}`);
  }

  /** During an outage, an exhibit comes back with neither content nor a problem. */
  async read(exhibits: Exhibit[]): Promise<ReadExhibit[]> {
    const whole = await Promise.all(exhibits.map((exhibit) => this.#readWhole(exhibit)));
    const lengths = whole.map(({ content = "" }) => Math.min(content.length, READ_LIMIT.each));
    const room = Math.min(READ_LIMIT.each, fairShare(lengths, READ_LIMIT.together));
    return whole.map((exhibit) => {
      const { content = "" } = exhibit;
      return content.length > room ? { ...exhibit, content: cut(content, room), shortened: true } : exhibit;
    });
  }

  /** The default branch as it is now, in the copy that look-ups share. */
  async latest(): Promise<Revision | undefined> {
    const commit = await this.#sources.code.head();
    return commit ? this.#sources.revision(commit) : undefined;
  }

  /** Waits until there is room in memory for the debate's code, which is kept until `signal` aborts. */
  async leaseCode({ code }: Snapshot, signal: AbortSignal): Promise<void> {
    if (code) await this.#sources.lease(code.commit, signal);
  }

  /** Never throws: what GitHub does not answer in time is `unchecked`. */
  check(
    debate: IssueDebate,
    speakerId: string,
    text: string,
    read?: readonly string[],
    runs?: readonly Run[],
  ): Promise<Check[]> {
    const background = this.#background(debate);
    return new CitationCheck({ sources: this.#sources, background, debate, speakerId, runs }).run(text, read);
  }

  discussion(debate: IssueDebate): Promise<Said[]> {
    return readDiscussion(this.#sources, debate);
  }

  cited(debate: IssueDebate, discussion: Said[]): Promise<CitedText[]> {
    return readCited(this.#sources, this.#background(debate), debate, discussion);
  }

  /**
   * The look-ups of one turn. Undefined if there is no code, or the repository is private and an uninvited agent is in
   * the debate.
   */
  async investigator(debate: IssueDebate, runs?: TurnRuns): Promise<Investigator | undefined> {
    const sources = this.#sources;
    const { snapshot } = debate;
    if (!snapshot.code || ((await sources.facts()).private && !isAmongTrusted(snapshot))) return undefined;
    const revision = await sources.revision(snapshot.code.commit);
    if (revision.tree.count === 0) return undefined;
    const background = this.#background(debate);
    const { issueIndex } = this.#ports;
    const around: Surroundings = {
      revision,
      debateUrl: debate.url,
      history: await background.history(),
      packages: await background.packages(),
      issueIndex,
      issueText: issueIndex && ((number) => this.#issueText(debate, number)),
      runs,
      ...exhibitLookups(sources, debate.exhibits),
      isOutage: sources.isOutage,
    };
    return new Investigation(around, await outlineOf(revision));
  }

  /**
   * Undefined if runs are on. Otherwise the kind of place that this is, so that a ruling can say how to turn them on.
   */
  runsOff(): Venue | undefined {
    return this.#ports.runner ? undefined : this.#ports.venue;
  }

  /** The runs of one turn. Undefined if runs are off, or whoever asked for the work may not cause any. */
  runsFor(debate: IssueDebate, asker: Asker, watcher: RunWatcher = {}): TurnRuns | undefined {
    const { runner } = this.#ports;
    return runner && mayCauseRuns(asker) ? new TurnRuns(this.#sources, runner, debate, watcher) : undefined;
  }

  /** A commit as a run may see it. */
  runCode(commit: string): Promise<RunCode> {
    return runCodeAt(this.#sources, commit);
  }

  /** The head of the debate's pull request, if that is no longer its commit. An outage is not worth a verdict's delay. */
  async movedHead({ code }: Snapshot): Promise<string | undefined> {
    const sources = this.#sources;
    if (!code?.pull) return undefined;
    const pull = await unlessOutage(sources, sources.tracker.pull(code.pull));
    return pull?.head === code.commit ? undefined : pull?.head;
  }

  #background({ snapshot }: IssueDebate): Background {
    return new Background(this.#sources, this.#ports, snapshot);
  }

  /** Leaves out the debate's own arguments, or a model could read here those that a blind round hides from it. */
  async #issueText(debate: IssueDebate, number: number): Promise<string | undefined> {
    const sources = this.#sources;
    const issue = await sources.issue(number);
    if (!issue) return undefined;
    const argued = argumentUrls(debate);
    const posts = (await readPosts(sources, number, issue)).filter(({ url }) => !argued.has(url));
    const pinned = debate.exhibits.find(({ name }) => name === `#${number}`);
    const diff = issue.isPull ? (await sources.of(pinned ?? (await pinIssue(sources, number)))).text : undefined;
    const comments = posts.map(({ author, url, text }) => `--- ${author.login}, ${url}\n${text}`);
    return [issueText(issue), ...comments, ...(diff ? [`--- The changes\n${diff}`] : [])].join("\n\n");
  }

  async #readWhole(exhibit: Exhibit): Promise<ReadExhibit> {
    try {
      const { text, problem, shortened } = await this.#sources.of(exhibit);
      if (problem) return { ...exhibit, problem };
      return { ...exhibit, content: excerpt(text, exhibit.lines), ...(shortened && { shortened }) };
    } catch (error) {
      if (this.#sources.isOutage(error)) return exhibit;
      throw error;
    }
  }
}

function cut(content: string, room: number): string {
  const lineEnd = content.lastIndexOf("\n", room);
  return content.slice(0, lineEnd > room / 2 ? lineEnd : room).replace(/\p{Cs}$/u, "");
}

import { readFile } from "node:fs/promises";
import { LRUCache } from "lru-cache";
import type {
  Commit,
  CommitChanges,
  CommitHistory,
  FileChange,
  HistorySource,
  Logged,
  LogQuery,
  RenameQuery,
  Stretch,
  Traced,
} from "../../evidence/ports.ts";
import type { Lines } from "../../text/place.ts";
import { type Git, GitRefusal, gitPath } from "../git.ts";
import { askForCommit } from "../git-output.ts";
import { AS_COMMITS, AS_FILES, changesIn, commitsIn, literal, stretchesIn } from "./output.ts";

const RENAMES_MS = 10_000;
const WHOLE_FILE = "--unified=9999999";
const FIRST_PARENT = "--diff-merges=first-parent";

type Moves = Pick<Traced, "commits"> & { isWhole: boolean };

/** The commits at which a shallow clone's history is cut. */
export async function cutCommits(git: Git): Promise<Set<string>> {
  const listed = await readFile(await gitPath(git, "shallow"), "utf8").catch(() => "");
  return new Set(listed.match(/\w+/g));
}

/** A checkout's history. `rest` answers for a commit that only the host has. */
export function gitHistory(git: Git, rest: HistorySource): HistorySource {
  // A history is kept only briefly, since the user may fetch what a shallow clone lacks.
  const opened = new LRUCache<string, GitHistory>({ max: 4, ttl: 300_000 });
  return {
    async at(commit) {
      const known = opened.get(commit);
      if (known) return known;
      const [sha, cut] = await Promise.all([git.text(askForCommit(commit)), cutCommits(git)]);
      if (!sha) return rest.at(commit);
      const history = new GitHistory(git, sha, cut);
      opened.set(commit, history);
      return history;
    },
  };
}

/** One commit's history, read through git. Where a partial clone lacks a file, git refuses, and that is no fault. */
class GitHistory implements CommitHistory {
  readonly findsText = true;
  readonly isShallow: boolean;
  readonly #git: Git;
  readonly #tip: string;
  readonly #cut: Set<string>;
  readonly #renames = new LRUCache<string, Promise<Moves>>({ max: 20 });

  constructor(git: Git, tip: string, cut: Set<string>) {
    this.isShallow = cut.size > 0;
    this.#git = git;
    this.#tip = tip;
    this.#cut = cut;
  }

  async *log(query: LogQuery, signal: AbortSignal): AsyncGenerator<Logged | "lacking"> {
    try {
      // A commit's message is whole before the next is printed, but its patch may not be.
      const mayBeCut = (): boolean => signal.aborted && query.text !== undefined;
      for await (const commit of commitsIn(this.#walk(query, signal), mayBeCut)) yield this.#marked(commit);
    } catch (error) {
      if (!(error instanceof GitRefusal)) throw error;
      yield "lacking";
    }
  }

  async blame(path: string, lines: Lines): Promise<Stretch[] | undefined> {
    const options = ["--incremental", "--no-textconv", "--no-ignore-revs-file", "--encoding=UTF-8", `-L${lines}`];
    const output = await this.#git.text(["blame", ...options, this.#tip, "--", path]);
    if (output === undefined) return undefined;
    return stretchesIn(`${output}\n`).map((stretch) => ({ ...stretch, commit: this.#marked(stretch.commit) }));
  }

  async find(prefix: string): Promise<Commit | "unknown" | "ambiguous"> {
    const git = this.#git;
    // Asked for by name, a branch or tag that looks like a sha would win.
    const objects = await git.text(["rev-parse", `--disambiguate=${prefix}`]);
    const types = objects ? await git.output(["cat-file", "--batch-check"], `${objects}\n`) : "";
    const [sha, other] = types.toString().match(/^\w+(?= commit )/gm) ?? [];
    if (other) return "ambiguous";
    if (!sha) return "unknown";
    const output = git.stream(["log", "--max-count=1", ...AS_COMMITS, sha, "--"]);
    for await (const commit of commitsIn(output)) return this.#marked(commit);
    return "unknown";
  }

  async isAncestor(sha: string): Promise<boolean> {
    return (await this.#git.text(["merge-base", "--is-ancestor", sha, this.#tip])) !== undefined;
  }

  async changes({ sha, isMerge }: Commit): Promise<CommitChanges | undefined> {
    const compare = async (...options: string[]): Promise<FileChange[] | undefined> => {
      const ends = isMerge ? [`${sha}^`, sha] : ["--root", "--no-commit-id", sha];
      const output = await this.#git.text(["diff-tree", ...AS_FILES, ...ends, ...options]);
      return output === undefined ? undefined : changesIn(output);
    };
    const withPatches = async (files: FileChange[]): Promise<FileChange[] | undefined> => {
      const names = new Set(files.map(({ filename }) => filename));
      const paths = [...names, ...files.flatMap(({ previous_filename }) => previous_filename ?? [])];
      const patched = paths.length > 0 ? await compare("--patch", "--", ...paths.map(literal)) : [];
      // A path also matches a folder of that name, which the commit may have replaced with the file.
      return patched?.filter(({ filename }) => names.has(filename));
    };
    const files = await compare();
    return files && { files, isPartial: false, withPatches };
  }

  async renames({ paths, since, isGone }: RenameQuery): Promise<Traced> {
    const { commits, isWhole } = await this.#renamesSince(since);
    return { commits, untraced: isWhole ? [] : paths.filter(isGone) };
  }

  #walk({ path, isFolder, text, limit }: LogQuery, signal: AbortSignal): AsyncIterable<Buffer> {
    const git = this.#git;
    const scope = [...(isFolder ? [] : ["--follow"]), "--", ...(path ? [literal(path)] : [])];
    const options = { mayRefuse: true, signal, inBlocks: isFolder && text !== undefined };
    if (text === undefined) {
      return git.stream(["log", ...AS_COMMITS, `--max-count=${limit}`, "--root", this.#tip, ...scope], "", options);
    }
    // Each match is checked against the renames, so they are read during the search.
    void this.#renamesSince(undefined);
    // `git log -S` prints only what matches, so a search that is stopped could not say how far it came.
    const candidates = isFolder
      ? ["rev-list", "--no-merges", this.#tip, "--"]
      : ["log", "--format=%H", "--no-show-signature", "--root", this.#tip, ...scope];
    const commits = git.stream(candidates, "", options);
    const search = ["--stdin", "--always", "--root", "--patch", WHOLE_FILE, `-S${text}`];
    return git.stream(["diff-tree", ...search, ...AS_COMMITS, ...AS_FILES, ...scope], commits, options);
  }

  #renamesSince(since: string | undefined): Promise<Moves> {
    const range = since ? `${since}..${this.#tip}` : this.#tip;
    const reading = this.#renames.get(range) ?? this.#readRenames(range);
    this.#renames.set(range, reading);
    return reading;
  }

  async #readRenames(range: string): Promise<Moves> {
    const signal = AbortSignal.timeout(RENAMES_MS);
    const line = ["log", ...AS_COMMITS, ...AS_FILES, "-l0", "--diff-filter=ADR", FIRST_PARENT, range, "--"];
    const commits: FileChange[][] = [];
    try {
      for await (const { changes } of commitsIn(this.#git.stream(line, "", { mayRefuse: true, signal }))) {
        commits.push(changes);
      }
      return { commits, isWhole: !signal.aborted };
    } catch {
      return { commits, isWhole: false };
    }
  }

  #marked<Found extends Commit>(commit: Found): Found {
    return this.#cut.has(commit.sha) ? { ...commit, isCutOff: true } : commit;
  }
}

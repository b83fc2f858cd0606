import { once } from "node:events";
import { LRUCache } from "lru-cache";
import { originsIn } from "../../evidence/history/earlier-names.ts";
import type {
  Commit,
  CommitChanges,
  CommitHistory,
  LogQuery,
  RenameQuery,
  Stretch,
  Traced,
} from "../../evidence/ports.ts";
import { Commits, type Comparison, MAX_LISTED_FILES, type RepoCommit } from "../../github/commits.ts";
import type { Repo } from "../../github/repo.ts";
import { PAGE_SIZE } from "../../github/transport/paging.ts";

/** Each costs up to two requests. */
const MAX_RENAMES_FOLLOWED = 10;

/** One commit's history, read through GitHub's API. It keeps what it has read, so it serves one turn or one check. */
export class GitHubHistory implements CommitHistory {
  readonly findsText = false;
  readonly isShallow = false;
  readonly #commits: Commits;
  readonly #tip: string;
  readonly #read = new LRUCache<string, RepoCommit>({ max: 20 });
  readonly #compared = new LRUCache<string, Comparison>({ max: 4 });

  constructor(repo: Repo, tip: string) {
    this.#commits = new Commits(repo.github, repo.at);
    this.#tip = tip;
  }

  async *log({ path, isFolder, limit }: LogQuery, signal: AbortSignal): AsyncGenerator<Commit> {
    const stopped = once(signal, "abort").then(() => undefined);
    let place: { tip: string; path: string } | undefined = { tip: this.#tip, path };
    for (let names = 0; place && names <= MAX_RENAMES_FOLLOWED; names += 1) {
      const commits: RepoCommit[] =
        (await Promise.race([this.#commits.list(place.tip, place.path, limit), stopped])) ?? [];
      yield* commits;
      place = isFolder ? undefined : await Promise.race([this.#before(place.path, commits.at(-1)), stopped]);
    }
  }

  blame(path: string): Promise<Stretch[] | undefined> {
    return this.#commits.blame(this.#tip, path);
  }

  /** GitHub does not say whether a short sha is unknown or ambiguous. It would take a branch of that name too. */
  async find(prefix: string): Promise<Commit | "unknown"> {
    const commit = await this.#whole(prefix);
    return commit?.sha.startsWith(prefix) ? commit : "unknown";
  }

  async isAncestor(sha: string): Promise<boolean> {
    return (await this.#since(sha))?.status === "ahead";
  }

  async changes({ sha }: Commit): Promise<CommitChanges | undefined> {
    const files = (await this.#whole(sha))?.files;
    return files && { files, isPartial: files.length >= MAX_LISTED_FILES, withPatches: async (wanted) => wanted };
  }

  /** Follows the files that are gone forwards and, since a new file may have taken a name, new withheld files backwards. */
  async renames({ paths, since, isGone, isWithheld }: RenameQuery): Promise<Traced> {
    const seen = new Map<string, RepoCommit>();
    const filesOf = async (listed: RepoCommit | undefined): Promise<RepoCommit["files"]> => {
      const commit = listed && (await this.#whole(listed.sha));
      if (commit) seen.set(commit.sha, commit);
      return commit?.files ?? [];
    };
    const untraced: string[] = [];
    let left = MAX_RENAMES_FOLLOWED;

    const follow = async (path: string, trail: string[]): Promise<boolean> => {
      if (!isGone(path) || trail.includes(path)) return true;
      if (left-- <= 0) return false;
      const [last] = await this.#commits.list(this.#tip, path, 1);
      const files = await filesOf(last);
      const change = files.find(({ filename, previous_filename }) => (previous_filename ?? filename) === path);
      if (!change?.previous_filename) return change !== undefined;
      return follow(change.filename, [...trail, path]);
    };
    for (const path of paths) if (!(await follow(path, []))) untraced.push(path);

    const later = (since && since !== this.#tip && (await this.#since(since))?.files) || [];
    const added = later.filter(
      ({ filename, status }) => status !== "modified" && status !== "removed" && isWithheld(filename),
    );
    const places = added.slice(0, MAX_RENAMES_FOLLOWED).map(({ filename }) => ({ tip: this.#tip, path: filename }));
    for (const { tip, path } of places) {
      const first = (await this.#commits.list(tip, path, PAGE_SIZE)).at(-1);
      if (!first?.parent) continue;
      const files = await filesOf(first);
      const [earlier] = files.filter(({ filename }) => filename === path).flatMap(originsIn(files));
      if (earlier && places.length < 2 * MAX_RENAMES_FOLLOWED) places.push({ tip: first.parent, path: earlier });
    }
    // No commit that was read may tell of these, and they show that a folder's name was used again.
    const newFiles = later.filter(({ status }) => status === "added");
    const commits = [...seen.values()].sort((a, b) => b.madeAt - a.madeAt).map(({ files }) => files);
    return { commits: [newFiles, ...commits], untraced };
  }

  /** Where a file's history goes on, if `first`, the oldest commit under its present name, renamed it. */
  async #before(path: string, first: RepoCommit | undefined): Promise<{ tip: string; path: string } | undefined> {
    if (!first?.parent) return undefined;
    const earlier = (await this.#whole(first.sha))?.files.find(({ filename }) => filename === path)?.previous_filename;
    return earlier ? { tip: first.parent, path: earlier } : undefined;
  }

  async #whole(ref: string): Promise<RepoCommit | undefined> {
    const commit = this.#read.get(ref) ?? (await this.#commits.find(ref));
    if (commit) this.#read.set(commit.sha, commit);
    return commit;
  }

  async #since(sha: string): Promise<Comparison | undefined> {
    const comparison = this.#compared.get(sha) ?? (await this.#commits.compare(sha, this.#tip));
    if (comparison) this.#compared.set(sha, comparison);
    return comparison;
  }
}

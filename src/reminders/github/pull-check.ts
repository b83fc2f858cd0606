import { LRUCache } from "lru-cache";
import type { RepoContext } from "../../clerk/repo/context.ts";
import { GitHubCode } from "../../clerk/repo/github-code.ts";
import { GitHubHistory } from "../../clerk/repo/github-history.ts";
import { CONFIG_PATHS } from "../../config/load.ts";
import type { RepoConfig } from "../../config/parse.ts";
import { withheldBy } from "../../evidence/code/paths.ts";
import { Revision } from "../../evidence/code/revision.ts";
import { blobUrl, Contents } from "../../github/contents.ts";
import type { Pull } from "../../github/pulls.ts";
import { GitHubError, tolerate } from "../../github/transport/error.ts";
import { catalogueFor } from "../../render/languages/catalogue.ts";
import { decodeText } from "../../text/decode.ts";
import { type Base, BaseReader } from "../base.ts";
import { type Allowance, checkChange, type Reminder } from "../check.ts";
import { renderReminder } from "../comment.ts";
import { Files } from "../files.ts";

/** Each file costs a request, of which an Action has 1,000 an hour. */
const ALLOWANCE: Allowance = { all: 80, spare: 8 };
/** GitHub lists no more files of a pull request. */
const MAX_LISTED = 3_000;
const BRANCHES_KEPT = 2;

interface Branch {
  reader: BaseReader;
  base?: Base;
  /** The config that `base` was read under. */
  config?: RepoConfig;
  configShas?: string;
}

export interface Finding {
  reminders: Reminder[];
  /** What its comment should say. */
  text: string;
}

/** Checks a repository's pull requests against the decisions of their base branch. It writes nothing. */
export class PullCheck {
  readonly #context: RepoContext;
  readonly #code: GitHubCode;
  readonly #contents: Contents;
  readonly #files: Files;
  readonly #branches = new LRUCache<string, Branch>({ max: BRANCHES_KEPT });

  constructor(context: RepoContext) {
    const { repo } = context;
    this.#context = context;
    this.#code = new GitHubCode(repo);
    this.#contents = new Contents(repo.github, repo.at);
    this.#files = new Files(async (commit, path) => {
      const file = await tolerate(this.#contents.file(path, commit), "invalid");
      return file && decodeText(file.bytes);
    });
  }

  /** Undefined where reminders are turned off, or GitHub does not give what a check needs. */
  async run(number: number, pull: Pull): Promise<Finding | undefined> {
    const context = this.#context;
    const { base, config } = (await this.#branch(pull.baseBranch)) ?? {};
    if (!base || !config?.reminds) return undefined;
    const { debates, unread } = await context.decided.all();
    const citesLines = [...debates, ...base.records].some(({ anchors }) => anchors.length > 0);
    const namesPaths = base.records.some(({ paths }) => paths.length > 0);
    const changes = citesLines || namesPaths ? await this.#code.diff(base.commit, pull.head, number) : [];
    if (!changes) return void context.warn(number, "GitHub gave no diff, so no decision was checked against it.");

    const request = { base, debates, head: pull.head, changes, pull: number, files: this.#files, allowance: ALLOWANCE };
    const { reminders, notes } = await checkChange(request);
    if (unread.length > 0) notes.push(`These debates were not read yet: ${unread.join(", ")}.`);
    if (changes.length >= MAX_LISTED) notes.push("GitHub lists only 3,000 of its files, so no others were checked.");
    for (const note of notes) context.warn(number, note);
    const page = { words: catalogueFor(config.language), pull };
    return { reminders, text: renderReminder(page, reminders) };
  }

  /** Reads the branch as it is now, since the base commit that a pull request names may be far behind. */
  async #branch(name: string): Promise<Branch | undefined> {
    const { repo, config: configs } = this.#context;
    const [commit, { url, defaultBranch }] = [await this.#contents.tipOf(name), await repo.info()];
    if (!commit) return undefined;
    const history = { at: async (tip: string) => new GitHubHistory(repo, tip) };
    const isHere = (home: string): boolean => home.toLowerCase() === url.toLowerCase();
    const branch: Branch = this.#branches.get(name) ?? { reader: new BaseReader(history, isHere) };
    this.#branches.set(name, branch);

    // The config is on the default branch, whose tree says whether it has changed.
    const maxAgeMs = name === defaultBranch ? Number.POSITIVE_INFINITY : undefined;
    let config = await configs.usable(branch.config?.reminds ? maxAgeMs : 0);
    if (!config.reminds) return Object.assign(branch, { config });
    const isCurrent = branch.base?.commit === commit && branch.base.isWhole;
    if (isCurrent && JSON.stringify(config) === JSON.stringify(branch.config)) return branch;
    let revision = await this.#open(commit, config);
    const configShas = CONFIG_PATHS.map((path) => revision.tree.file(path)?.sha).join();
    if (branch.base && configShas !== branch.configShas) {
      const before = config;
      config = await configs.usable(0);
      if (config.excluded.join() !== before.excluded.join()) revision = await this.#open(commit, config);
    }
    const tip = { revision, urlOf: (path: string) => blobUrl(url, name, path) };
    const base = await branch.reader.read(tip, config.rules.decisionsPath);
    return Object.assign(branch, { base, config, configShas });
  }

  /** Not through the look-ups' cache, which would hold this commit in memory, and read the config again every half minute. */
  async #open(commit: string, { excluded }: RepoConfig): Promise<Revision> {
    const isOutage = (error: unknown): boolean => error instanceof GitHubError;
    const options = { isWithheld: withheldBy(excluded), isOutage, onGrowth: () => {} };
    const revision = new Revision(commit, await this.#code.at(commit), options);
    await revision.readTree();
    return revision;
  }
}

import { posix } from "node:path";
import PQueue from "p-queue";
import { kindOf } from "../debate/actor.ts";
import type { Filing } from "../debate/evidence.ts";
import type { IssueDebate } from "../debate/state/debate.ts";
import { Contents } from "../github/contents.ts";
import { type Pull, Pulls } from "../github/pulls.ts";
import type { Repo } from "../github/repo.ts";
import { GitHubError, isFault } from "../github/transport/error.ts";
import { debateNumberIn, type Whereabouts } from "../render/exports/local-links.ts";
import { decisionRecord, recordDate } from "../render/exports/madr.ts";
import { decisionTitle } from "../render/exports/madr-title.ts";
import { sentences } from "../render/markup.ts";
import { decodeText } from "../text/decode.ts";
import { isNamedFor, markOf, numberOf, recordName } from "./naming.ts";
import { glanceAt } from "./reading/read-record.ts";
import { folderPath, isRecordPath } from "./record-paths.ts";
import { supersedeRecord } from "./supersede-record.ts";

const BRANCH = "court/decision-";
/** How many open pull requests are looked into for numbers that they have taken. Each costs a request. */
const PULLS = { own: 2, all: 6 };
const ABOUT_A_RECORD = /(?<![a-z])(?:m?adrs?|rfcs?|decisions?)(?![a-z])/i;
const NAMESAKES = 3;
/** A branch, the record, the one that it supersedes, and the pull request. */
const WRITES = 4;
/** A repository's default, which no permission in the workflow overrides. */
const ACTIONS_MAY_NOT = /not permitted to create or approve pull requests/i;
const HAS_PULL = /pull request already exists/i;

/** Court's own newest hold its highest numbers. Then come those that sound like a record, and then the newest. */
function likeliest(pulls: Pull[]): Pull[] {
  const isOwn = ({ branch, fromFork }: Pull): boolean => branch.startsWith(BRANCH) && !fromFork;
  const others = pulls.filter((pull) => !isOwn(pull));
  const telling = others.filter(({ title, branch }) => ABOUT_A_RECORD.test(`${title} ${branch}`));
  return [...new Set([...pulls.filter(isOwn).slice(0, PULLS.own), ...telling, ...others])].slice(0, PULLS.all);
}

/** One filing at a time in a repo, or two would take the same number. */
const queues = new WeakMap<Repo, PQueue>();

/**
 * Opens the pull request that adds a debate's decision record and marks the one at `superseded`, or says why not.
 * Each step looks before it writes, so after a thrown GitHubError or a crash it is safe to call again.
 */
export function fileDecision(
  repo: Repo,
  debate: IssueDebate,
  superseded?: string,
  where?: Whereabouts,
): Promise<Filing> {
  const queue = queues.get(repo) ?? new PQueue({ concurrency: 1 });
  queues.set(repo, queue);
  return queue.add(() => new Filer(repo, debate, superseded, where).file());
}

class Filer {
  readonly #repo: Repo;
  readonly #debate: IssueDebate;
  readonly #contents: Contents;
  readonly #pulls: Pulls;
  readonly #folder: string;
  readonly #branch: string;
  readonly #superseded: string | undefined;
  readonly #where: Whereabouts | undefined;

  constructor(repo: Repo, debate: IssueDebate, superseded: string | undefined, where: Whereabouts | undefined) {
    const { decisionsPath } = debate.snapshot.settings;
    if (decisionsPath === undefined) throw new Error(`Debate ${debate.number} has no decision folder`);
    this.#repo = repo;
    this.#debate = debate;
    this.#contents = new Contents(repo.github, repo.at);
    this.#pulls = new Pulls(repo.github, repo.at);
    this.#folder = folderPath(decisionsPath);
    this.#branch = BRANCH + debate.number;
    this.#superseded = superseded;
    this.#where = where;
  }

  async file(): Promise<Filing> {
    const { defaultBranch } = await this.#repo.refreshInfo();
    const { lastWord } = this.#debate;
    if (!lastWord?.byMaintainer) {
      const because = lastWord && kindOf(lastWord.by.id) === "agent" ? "agent_owner" : "no_write_access";
      return { path: await this.#freePath(defaultBranch), because };
    }
    // GitHub answers 422 both to a write that another writer has just made and to one that a ruleset forbids.
    // Only the second is refused in the same words on the next pass.
    const refusals = new Set<string>();
    for (let pass = 0; pass <= WRITES; pass += 1) {
      try {
        const filing = await this.#propose(defaultBranch);
        if (filing) return filing;
        break;
      } catch (error) {
        if (isFault(error, "forbidden", "not_found", "gone")) break;
        if (!isFault(error, "invalid")) throw error;
        const isRepeated = refusals.has(error.message);
        if (isRepeated && HAS_PULL.test(error.message))
          throw new GitHubError("unavailable", "GitHub's list of pull requests is behind");
        if (isRepeated) break;
        refusals.add(error.message);
      }
    }
    return { path: await this.#freePath(defaultBranch), because: "no_permission" };
  }

  /** Undefined when there is no commit to branch from. */
  async #propose(base: string): Promise<Filing | undefined> {
    const branch = this.#branch;
    const opened = await this.#pulls.from(branch);
    if (opened) return { path: (await this.#ownRecord(opened.head)) ?? (await this.#freePath(base)), url: opened.url };

    const tip = await this.#contents.tipOf(branch);
    const committed = tip && (await this.#ownRecord(tip));
    const path = committed ?? (await this.#freePath(base));
    // Only numbers go into these: words from the debate could close an issue when the pull request is merged.
    const { number } = this.#debate;
    const title = sentences("Add decision record", markOf(path), `from debate ${number}`);
    const body = `Records the decision of the debate in #${number}. Edit the file as you like before merging.`;

    const start = tip ?? (await this.#contents.tipOf(base));
    if (!start) return undefined;
    if (!tip) await this.#contents.createBranch("reply", branch, start);
    if (!committed && !(await this.#commit(start, path, title))) return this.#propose(base);
    if (this.#superseded) await this.#supersede(branch, this.#superseded, path);
    else await this.#supersedeUnmerged(path);
    try {
      return { path, url: (await this.#pulls.create("reply", { head: branch, base, title, body })).url };
    } catch (error) {
      if (!isFault(error, "forbidden")) throw error;
      const range = `${base}...${branch}`.split("/").map(encodeURIComponent).join("/");
      const compareUrl = `${(await this.#repo.info()).url}/compare/${range}?expand=1`;
      return { path, because: ACTIONS_MAY_NOT.test(error.message) ? "actions_setting" : "no_permission", compareUrl };
    }
  }

  /** False if another process has added the record since `tip`, under another number. The later one takes its own back. */
  async #commit(tip: string, path: string, message: string): Promise<boolean> {
    const branch = this.#branch;
    const bytes = Buffer.from(decisionRecord(this.#debate, this.#where));
    const { parent = tip, sha } = await this.#contents.putFile("reply", { branch, path, bytes, message });
    if (parent === tip || !(await this.#ownRecord(parent))) return true;
    await this.#contents.deleteFile("reply", { branch, path, sha, message: "Remove a second copy of the record" });
    return false;
  }

  /** The earlier record may still be waiting on its own branch, and must not be merged as accepted. */
  async #supersedeUnmerged(successor: string): Promise<void> {
    const { supersedes: number } = this.#debate.snapshot.settings;
    const tip = number && (await this.#contents.tipOf(BRANCH + number));
    if (!tip) return;
    const paths = (await this.#names(tip)).filter(isRecordPath);
    const merged = new Set(await this.#names((await this.#repo.info()).defaultBranch));
    const added = paths.filter((path) => !merged.has(path)).slice(-NAMESAKES);
    const path = await this.#recordOf(number, added, tip);
    if (path) await this.#supersede(BRANCH + number, path, successor);
  }

  /** A record that has gone since the debate opened needs no mark. */
  async #supersede(branch: string, path: string, successor: string): Promise<void> {
    const old = await this.#contents.file(path, branch);
    const bytes = old && supersedeRecord(path, old.bytes, successor);
    if (!bytes || bytes.equals(old.bytes)) return;
    const message = `Mark the record that debate ${this.#debate.number} supersedes`;
    await this.#contents.putFile("reply", { branch, path, bytes, message, sha: old.sha });
  }

  /** It has the decision's title in its name or, if it has no words or someone has changed them, the highest number. */
  async #ownRecord(commit: string): Promise<string | undefined> {
    const records = (await this.#names(commit)).filter(isRecordPath);
    const byNumber = records.sort((a, b) => (numberOf(a) ?? 0) - (numberOf(b) ?? 0));
    const title = decisionTitle(this.#debate);
    const namesakes = byNumber.filter((path) => isNamedFor(path, title)).slice(-NAMESAKES);
    return this.#recordOf(this.#debate.number, [...namesakes.reverse(), ...byNumber.slice(-1)], commit);
  }

  async #recordOf(debate: number, paths: string[], commit: string): Promise<string | undefined> {
    for (const path of new Set(paths)) {
      const file = await this.#contents.file(path, commit);
      if (file && debateNumberIn(glanceAt(path, decodeText(file.bytes)).debateUrl) === debate) return path;
    }
    return undefined;
  }

  async #freePath(base: string): Promise<string> {
    const merged = await this.#names(base);
    // Another clerk may have just opened this debate's own, and must have given it the same name.
    const pulls = likeliest((await this.#pulls.open()).filter(({ branch }) => branch !== this.#branch));
    const proposed = await Promise.all(pulls.map(({ head }) => this.#names(head)));
    const name = recordName(merged, decisionTitle(this.#debate), recordDate(this.#debate), [
      ...new Set(proposed.flat()),
    ]);
    return posix.join(this.#folder, name);
  }

  async #names(ref: string): Promise<string[]> {
    return (await this.#contents.list(this.#folder, ref)).map((entry) => entry.path);
  }
}

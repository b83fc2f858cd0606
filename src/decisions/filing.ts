import { posix } from "node:path";
import PQueue from "p-queue";
import { kindOf } from "../debate/actor.ts";
import type { Filing } from "../debate/evidence.ts";
import type { IssueDebate } from "../debate/state/debate.ts";
import { Contents } from "../github/contents.ts";
import { Pulls } from "../github/pulls.ts";
import type { Repo } from "../github/repo.ts";
import { isFault } from "../github/transport/error.ts";
import { decisionRecord } from "../render/exports/madr.ts";
import { decodeText } from "../text/decode.ts";
import { folderPath } from "./folder.ts";
import { type Numbered, nextNumber, numbered, slugOf } from "./numbering.ts";
import { readRecord } from "./read-record.ts";

/** One filing at a time in a repo, or two would take the same number. */
const queues = new WeakMap<Repo, PQueue>();

/**
 * Opens the pull request that adds a debate's decision record, or says why not. Each step looks before it writes,
 * so after a thrown GitHubError or a crash it is safe to call again.
 */
export function fileDecision(repo: Repo, debate: IssueDebate): Promise<Filing> {
  const queue = queues.get(repo) ?? new PQueue({ concurrency: 1 });
  queues.set(repo, queue);
  return queue.add(() => new Filer(repo, debate).file());
}

class Filer {
  readonly #repo: Repo;
  readonly #debate: IssueDebate;
  readonly #contents: Contents;
  readonly #pulls: Pulls;
  readonly #folder: string;
  readonly #branch: string;

  constructor(repo: Repo, debate: IssueDebate) {
    const { decisionsPath } = debate.snapshot.settings;
    if (decisionsPath === undefined) throw new Error(`Debate ${debate.number} has no decision folder`);
    this.#repo = repo;
    this.#debate = debate;
    this.#contents = new Contents(repo.github, repo.at);
    this.#pulls = new Pulls(repo.github, repo.at);
    this.#folder = folderPath(decisionsPath);
    this.#branch = `court/decision-${debate.number}`;
  }

  async file(): Promise<Filing> {
    const { defaultBranch } = await this.#repo.refreshInfo();
    const { lastWord } = this.#debate;
    if (!lastWord?.byMaintainer) {
      const because = lastWord && kindOf(lastWord.by.id) === "agent" ? "agent_owner" : "no_write_access";
      return { path: await this.#freePath(defaultBranch), because };
    }
    // GitHub answers 422 both to a write that another writer has just made and to one that a ruleset forbids.
    // A second pass tells them apart.
    for (let pass = 0; pass < 2; pass += 1) {
      try {
        const filing = await this.#propose(defaultBranch);
        if (filing) return filing;
      } catch (error) {
        if (isFault(error, "forbidden", "not_found", "gone")) break;
        if (!isFault(error, "invalid")) throw error;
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
    const title = `Add decision record ${numbered([path])[0]?.digits} from debate ${number}`;
    const body = `Records the decision of the debate in #${number}. Edit the file as you like before merging.`;

    if (!tip) {
      const start = await this.#contents.tipOf(base);
      if (!start) return undefined;
      await this.#contents.createBranch("reply", branch, start);
    }
    if (!committed) {
      await this.#contents.addFile("reply", { branch, path, text: decisionRecord(this.#debate), message: title });
    }
    return { path, url: (await this.#pulls.create("reply", { head: branch, base, title, body })).url };
  }

  /** A record takes the highest number in its folder, so that is the only file to look at. */
  async #ownRecord(commit: string): Promise<string | undefined> {
    const path = (await this.#records(commit)).at(-1)?.path;
    const file = path && (await this.#repo.readFile(path, commit));
    if (!path || typeof file !== "object") return undefined;
    const { debateUrl } = readRecord(path, decodeText(file.bytes));
    return debateUrl?.endsWith(`/${this.#debate.number}`) ? path : undefined;
  }

  async #freePath(base: string): Promise<string> {
    const merged = await this.#records(base);
    const proposed: string[] = [];
    for (const pull of await this.#pulls.open()) {
      proposed.push(...(await this.#records(pull.head)).map((record) => record.path));
    }
    const name = `${nextNumber(merged, numbered([...new Set(proposed)]))}-${slugOf(this.#debate.question)}.md`;
    return posix.join(this.#folder, name);
  }

  async #records(ref: string): Promise<Numbered[]> {
    return numbered((await this.#contents.list(this.#folder, ref)).map((entry) => entry.path));
  }
}

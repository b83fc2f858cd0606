import { unescape as unescapeUrl } from "node:querystring";
import PQueue from "p-queue";
import type { EventOf } from "../../debate/events.ts";
import type { FoundDecision, Precedent } from "../../debate/evidence.ts";
import { supportingRuling } from "../../debate/methods/ruling-weight.ts";
import { Refused } from "../../debate/refusal.ts";
import type { Settings } from "../../debate/settings.ts";
import { type IssueDebate, questionOf, verdictOf } from "../../debate/state/debate.ts";
import { Archive } from "../../decisions/archive.ts";
import { recordFolder } from "../../decisions/find-folder.ts";
import { Folder, recordsIn, type Tip } from "../../decisions/folder.ts";
import { folderPath } from "../../decisions/record-paths.ts";
import { rank } from "../../decisions/word-index.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { blobUrl } from "../../github/contents.ts";
import type { Repo } from "../../github/repo.ts";
import { HOUR_MS } from "../../github/transport/time.ts";
import { debateName, debateNumberIn } from "../../render/exports/local-links.ts";
import { decisionOf, ownWords } from "../../render/plain.ts";
import type { ConfigCache } from "./config-cache.ts";
import type { DebateIndex } from "./debate-index.ts";
import type { Limits } from "./limits.ts";

/** The most that opening a debate reads in looking for precedent: someone is waiting, and an Action has little quota. */
const ON_OPENING = { debates: 5, successors: 3, fetches: 100, waitMs: 10_000 };
/** Where the repository has no archive: a fifth of an installation's hourly requests. */
const MAX_FETCHES = 1_000;
const READS_AT_ONCE = 8;

interface Past {
  repo: Repo;
  config: ConfigCache;
  index: DebateIndex;
  limits: Limits;
  evidence: Evidence;
  read(number: number): Promise<IssueDebate | undefined>;
  report(issue: number | undefined, error: unknown): void;
}

function reasonsOf(debate: IssueDebate): string | undefined {
  const own = ownWords(debate);
  if (own) return own.reason;
  return supportingRuling(debate)?.findings.reasons?.join(" ");
}

/** Searches a repo's past debates and decision records, reading no more of them than each question needs. */
export class Precedents {
  readonly #past: Past;
  readonly #archive = new Archive();
  readonly #folder = new Folder(this.#archive);
  readonly #syncs = new PQueue({ concurrency: 1 });
  readonly #noted = new WeakSet<IssueDebate>();
  #folderFreshUntil = 0;
  /** Counted from the start of a run of syncs, so that openings in a queue do not each wait in turn. */
  #openingsWaitUntil = 0;

  constructor(past: Past) {
    this.#past = past;
  }

  note(debate: IssueDebate): void {
    if (this.#noted.has(debate)) return;
    this.#noted.add(debate);
    const { number: debateId, url, description, snapshot } = debate;
    const decision = decisionOf(debate);
    if (!decision?.text || decision.state === "none") {
      this.forget(debateId);
      return;
    }
    const { supersededBy, unofficial } = snapshot.outcome ?? {};
    const takesEffect = decision.state !== "proposed" && !unofficial;
    this.#archive.remember({
      debateId,
      url,
      name: debateName(debate),
      question: questionOf(debate),
      description,
      decision: decision.text,
      reasons: reasonsOf(debate),
      state: supersededBy ? "superseded" : decision.state,
      date: new Date(
        debate.lastWord?.at ?? (verdictOf(debate) ?? debate.proposal)?.at ?? debate.createdAt,
      ).toISOString(),
      supersededBy,
      supersedesRecord: takesEffect ? snapshot.settings.supersedesRecord : undefined,
    });
  }

  forget(debateId: number): void {
    this.#archive.forget(debateId);
  }

  /** The settings, with what they would supersede checked and named in full. Throws its refusal. */
  async resolveSuperseded(settings: Settings): Promise<Settings> {
    const { supersedes: number, supersedesRecord: typed, decisionsPath } = settings;
    if (number !== undefined && !(await this.#concluded(number)))
      throw new Refused({ refused: "no_such_precedent", number });
    if (typed === undefined) return settings;
    const { folder, path } = await this.#findRecord(typed, decisionsPath);
    if (path === undefined) throw new Refused({ refused: "no_such_record", path: typed, folder });
    const url = this.#archive.debateUrlOf(path);
    const behind = await this.#concluded(debateNumberIn(url));
    return {
      ...settings,
      supersedesRecord: path,
      supersedes: behind && debateName(behind) === url ? behind.number : undefined,
    };
  }

  /** A record of the default branch, with its reasons. Throws its refusal. */
  async recordAt(typed: string): Promise<Precedent> {
    const { decisionsPath } = (await this.#past.config.current()).rules;
    const { folder, path } = await this.#findRecord(typed, decisionsPath);
    const record = path && this.#archive.related(path, "", path).find(({ challenged }) => challenged);
    if (!record) throw new Refused({ refused: "no_such_record", path: typed, folder });
    return record;
  }

  /** The question of a decided debate, or the title of a record. Throws its refusal of a record. */
  async questionOf(decision: number | string): Promise<string | undefined> {
    if (typeof decision === "string") return (await this.recordAt(decision)).title;
    const debate = await this.#concluded(decision);
    return debate && questionOf(debate);
  }

  async relatedTo({ question, description, settings }: EventOf<"opened">): Promise<Precedent[]> {
    await this.#readNear(question, settings);
    return this.#archive.related(question, description, settings.supersedesRecord ?? settings.supersedes);
  }

  /** What a hearing's framing picks from. */
  async candidatesFor({ question, description, snapshot }: IssueDebate): Promise<Precedent[]> {
    await this.#readNear(question, snapshot.settings);
    return this.#archive.candidates(question, description);
  }

  /** The record in the folder that a decided debate supersedes. An earlier debate's may have been merged meanwhile. */
  async recordSupersededBy({ snapshot }: IssueDebate): Promise<string | undefined> {
    const { supersedes, supersedesRecord, decisionsPath } = snapshot.settings;
    if (snapshot.outcome?.unofficial) return undefined;
    if (supersedesRecord !== undefined || supersedes === undefined) return supersedesRecord;
    const earlier = await this.#concluded(supersedes);
    if (!earlier) return undefined;
    await this.#sync(decisionsPath, ON_OPENING.fetches);
    return this.#archive.recordOf(debateName(earlier)) ?? (earlier.filing && this.#ownRecord(earlier, decisionsPath));
  }

  /** The first search reads the past. Later ones are answered from memory. */
  async search(query: string): Promise<FoundDecision[]> {
    await this.#read((await this.#unread(query)).all);
    if (Date.now() >= this.#folderFreshUntil) {
      await this.#sync((await this.#past.config.usable()).rules.decisionsPath, MAX_FETCHES);
      this.#folderFreshUntil = Date.now() + HOUR_MS;
    }
    return this.#archive.search(query);
  }

  /** For a folder that was not read to its end. A file of that name may be another's, if the pull request was closed. */
  async #ownRecord(debate: IssueDebate, folder: string | undefined): Promise<string | undefined> {
    const { filing } = debate;
    if (filing && folder !== undefined) await this.#readRecordNamed(filing.path, folder);
    return this.#archive.recordOf(debateName(debate));
  }

  async #concluded(number: number): Promise<IssueDebate | undefined> {
    if (!number) return undefined;
    const { index } = this.#past;
    await index.includeClosed();
    const debate = index.get(number)?.finished ? await this.#past.read(number) : undefined;
    if (!debate?.snapshot.outcome) return undefined;
    this.note(debate);
    return debate;
  }

  async #findRecord(typed: string, configured: string | undefined): Promise<{ folder?: string; path?: string }> {
    const tip = await this.#tip();
    const folder = tip ? await recordFolder(tip.revision, configured) : configured;
    return { folder, path: folder === undefined ? undefined : await this.#readRecordNamed(typed, folder) };
  }

  /** Takes a path from the root or from the folder, a name that only one record has, or a link. Returns the whole path. */
  async #readRecordNamed(typed: string, folder: string): Promise<string | undefined> {
    const tip = await this.#tip();
    if (!tip) return undefined;
    const records = await recordsIn(tip.revision, folder);
    const plain = (path: string): string => folderPath(path.replaceAll("\\", "/")).normalize().toLowerCase();
    const isLink = plain(typed).startsWith(plain(`${(await this.#past.repo.info()).url}/blob`));
    const wanted = plain(isLink ? unescapeUrl(typed) : typed);
    const fits = (path: string): boolean => (isLink ? wanted.endsWith(`/${path}`) : `/${path}`.endsWith(`/${wanted}`));
    const exact = records.filter(({ path }) => [typed, `${folder}/${typed}`].map(folderPath).includes(path));
    const [file, another] = exact.length > 0 ? exact : records.filter(({ path }) => fits(plain(path)));
    if (!file || another) return undefined;
    await this.#folder.read(tip, file);
    return file.path;
  }

  async #tip(): Promise<Tip | undefined> {
    const { url, defaultBranch } = await this.#past.repo.info();
    const revision = await this.#past.evidence.latest();
    return revision && { revision, urlOf: (path) => blobUrl(url, defaultBranch, path) };
  }

  /** With no folder, the records are forgotten. */
  #sync(configured: string | undefined, maxFetches: number): Promise<void> {
    if (this.#syncs.pending === 0) this.#openingsWaitUntil = Date.now() + ON_OPENING.waitMs;
    return this.#syncs.add(async () => {
      const tip = await this.#tip();
      const folder = tip && (await recordFolder(tip.revision, configured));
      await this.#folder.sync(folder === undefined ? undefined : tip, folder ?? "", maxFetches);
    });
  }

  /** Reads the decisions nearest to a question. If the folder is slow, it goes on loading while the debate uses what is there. */
  async #readNear(question: string, { decisionsPath }: Settings): Promise<void> {
    await this.#read((await this.#unread(question)).near);
    for (let step = 0; step < ON_OPENING.successors; step += 1) {
      const unread = this.#archive.missingSuccessors().filter((number) => this.#past.index.get(number)?.read === false);
      await this.#read(unread.slice(0, ON_OPENING.debates));
    }
    const synced = this.#sync(decisionsPath, ON_OPENING.fetches);
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise<void>((resolve) => {
      timer = setTimeout(
        () => {
          synced.catch((error: unknown) => this.#past.report(undefined, error));
          resolve();
        },
        Math.max(0, this.#openingsWaitUntil - Date.now()),
      );
    });
    await Promise.race([synced, timeout]).finally(() => clearTimeout(timer));
  }

  /** Finished debates that this process has never read, those whose titles are nearest to `text` first. */
  async #unread(text: string): Promise<{ near: number[]; all: number[] }> {
    const { index } = this.#past;
    await index.includeClosed();
    const listed = index.all().filter(({ finished, read }) => finished && !read);
    const titles = listed.map(({ number, title }) => ({ id: number, text: title }));
    const near = titles.length > 0 ? rank(text, titles, ON_OPENING.debates) : [];
    return { near, all: [...new Set([...near, ...titles.map(({ id }) => id)])] };
  }

  async #read(numbers: number[]): Promise<void> {
    const past = this.#past;
    const read = async (number: number): Promise<void> => {
      if (!past.limits.allows("finished debates read for search")) return;
      await past.read(number).catch((error: unknown) => past.report(number, error));
    };
    await new PQueue({ concurrency: READS_AT_ONCE }).addAll(numbers.map((number) => () => read(number)));
  }
}

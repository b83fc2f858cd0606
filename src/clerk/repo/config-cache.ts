import { type Files, loadConfig } from "../../config/load.ts";
import { DEFAULT_CONFIG, type RepoConfig } from "../../config/parse.ts";
import { personProfile } from "../../debate/actor.ts";
import { isRefusal, orThrow, type Refusal, Refused } from "../../debate/refusal.ts";
import type { RepoRules } from "../../debate/settings.ts";
import type { ClerkAccounts } from "../../github/identity.ts";
import type { Repo } from "../../github/repo.ts";
import type { User } from "../../github/shapes.ts";

const TTL_MS = 300_000;
/** Whoever excludes a file, or the history, wants it gone from running debates too. */
const EXCLUSIONS_TTL_MS = 30_000;

/** A repo's config. One that is broken, or may not be read, stops new debates only: everything else uses the last that was good. */
export class ConfigCache {
  readonly #repo: Repo;
  readonly #files: Files;
  readonly #clerks: ClerkAccounts;
  readonly #users = new Map<string, User>();
  #lastGood: RepoConfig | undefined;
  #reading: Promise<RepoConfig | Refusal> | undefined;
  #readAt = Number.NEGATIVE_INFINITY;

  constructor(repo: Repo, files: Files, clerks: ClerkAccounts) {
    this.#files = files;
    this.#repo = repo;
    this.#clerks = clerks;
  }

  /** As it is right now. Throws if it is broken or may not be read. */
  async current(): Promise<RepoConfig> {
    return orThrow(await this.#reload());
  }

  /** What a new debate copies. Its deciders are held by account id from then on. */
  async rulesOf({ rules, signoff }: RepoConfig): Promise<RepoRules> {
    if (!signoff) return rules;
    const { logins, needed, waitSec, file, line } = signoff;
    const users = await Promise.all(logins.map((login) => this.#user(login)));
    const unknown = logins.filter((_, index) => !users[index]);
    if (unknown.length > 0) {
      const fix = `GitHub has no account called ${unknown.join(" or ")}. Check the spelling.`;
      throw new Refused({ refused: "bad_config", file, line, key: "signoff.deciders", fix });
    }
    const deciders = users.flatMap((user) => (user ? personProfile(user) : []));
    return { ...rules, signoff: { deciders, needed, waitSec } };
  }

  /** A few minutes old at most. */
  async usable(maxAgeMs = TTL_MS): Promise<RepoConfig> {
    await (Date.now() < this.#readAt + maxAgeMs ? this.#reading : this.#reload());
    return this.#lastGood ?? DEFAULT_CONFIG;
  }

  /** While no good config has been read, there is no telling what it excludes, so it excludes everything. */
  async excluded(): Promise<readonly string[]> {
    await this.usable(EXCLUSIONS_TTL_MS);
    return this.#lastGood?.excluded ?? ["**"];
  }

  async allowsHistory(): Promise<boolean> {
    await this.usable(EXCLUSIONS_TTL_MS);
    return this.#lastGood?.allowsHistory ?? false;
  }

  #reload(): Promise<RepoConfig | Refusal> {
    this.#readAt = Date.now();
    this.#reading = this.#read().catch((error: unknown) => {
      this.#readAt = Number.NEGATIVE_INFINITY;
      throw error;
    });
    return this.#reading;
  }

  async #read(): Promise<RepoConfig | Refusal> {
    const config = await loadConfig(this.#files);
    if (isRefusal(config)) return config;
    const ids = await Promise.all(config.clerks.map((clerk) => this.#accountId(clerk)));
    this.#clerks.trust(ids.filter((id) => id !== undefined));
    this.#lastGood = config;
    return config;
  }

  async #accountId(clerk: number | string): Promise<number | undefined> {
    return typeof clerk === "number" ? clerk : (await this.#user(clerk))?.id;
  }

  async #user(login: string): Promise<User | undefined> {
    const user = this.#users.get(login) ?? (await this.#repo.findUser(login));
    if (user) this.#users.set(login, user);
    return user;
  }
}

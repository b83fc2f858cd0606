import PQueue from "p-queue";
import { Alarm } from "../clerk/issue/alarm.ts";
import { type Delivery, noticeDelivery } from "../clerk/sync/deliveries.ts";
import type { GitHubApp } from "../github/app.ts";
import { isRepoName, Repo } from "../github/repo.ts";
import { githubNow } from "../github/transport/clock.ts";
import { GitHubError } from "../github/transport/error.ts";
import { HourlyLimit } from "../github/transport/time.ts";
import type { Unattended } from "./health.ts";
import { ServedRepo, type ServedRepoOptions } from "./served-repo.ts";

/** A repo's name is anyone's to type into a URL, so looking up an unknown one is rationed. */
const LOOKUPS_PER_HOUR = 120;
const OPENING_AT_ONCE = 8;
const FIND_MS = 15_000;
const RETRY_MS = 15_000;
/** For an installation whose webhook was lost. Unchanged lists cost no quota. */
const RELIST_MS = 600_000;

export type InstallationsOptions = Omit<ServedRepoOptions, "repo" | "identity" | "onLost">;

export interface Place {
  installationId: number;
  fullName: string;
  /** Webhooks carry it. Unlike a name, it never passes to another repo. */
  repoId?: number;
}

interface Entry {
  installationId: number;
  repoId?: number;
  served: ServedRepo;
}

const keyOf = (fullName: string): string => fullName.toLowerCase();

/** Every repo that an App is installed on, each with its own clerk. */
export class Installations {
  readonly #app: GitHubApp;
  readonly #options: InstallationsOptions;
  readonly #entries = new Map<string, Entry>();
  readonly #lookups = new HourlyLimit(LOOKUPS_PER_HOUR);
  readonly #starting = new PQueue({ concurrency: OPENING_AT_ONCE });
  readonly #failedLists = new Map<number | undefined, Unattended>();
  readonly #alarm = new Alarm(() => void this.openAll());
  #stopped = false;

  constructor(app: GitHubApp, options: InstallationsOptions) {
    this.#app = app;
    this.#options = options;
  }

  get repos(): ServedRepo[] {
    return [...new Set(this.#entries.values())].map(({ served }) => served);
  }

  get unattended(): Unattended[] {
    return [...this.#failedLists.values(), ...this.repos.flatMap((served) => served.unattended)];
  }

  /** Serves every installed repo, and looks again on a timer. One that fails does not hold up the others. */
  async openAll(): Promise<void> {
    await this.#retrying(undefined, async () => {
      const installations = await this.#app.installations();
      const isGone = (id: number): boolean => !installations.some((listed) => listed.id === id);
      for (const id of this.#failedLists.keys()) if (id !== undefined && isGone(id)) this.#failedLists.delete(id);
      await Promise.all(installations.map(({ id }) => this.#starting.add(() => this.install(id))));
    });
    if (this.#failedLists.size === 0) this.#listIn(RELIST_MS);
  }

  install(installationId: number): Promise<void> {
    return this.#retrying(installationId, async () => {
      for (const repo of await this.#app.repositories(installationId)) {
        // A repo that has a clerk tries again by itself.
        const served = await this.#serve({ installationId, ...repo });
        await served.open().catch((error: unknown) => served.clerk.context.report(undefined, error));
      }
    });
  }

  async open(place: Place): Promise<ServedRepo> {
    const served = await this.#serve(place);
    await served.open();
    return served;
  }

  /** For an agent's request. One that waited any longer would be carried out after its caller had tried elsewhere. */
  async find(fullName: string): Promise<ServedRepo | undefined> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new GitHubError("unavailable", "the repo is still being read")), FIND_MS);
    });
    return Promise.race([this.#find(fullName), late]).finally(() => clearTimeout(timer));
  }

  async #find(fullName: string): Promise<ServedRepo | undefined> {
    const entry = this.#entries.get(keyOf(fullName));
    if (entry) return entry.served.open().then(() => entry.served);
    if (!isRepoName(fullName) || this.#lookups.take() > 0) return undefined;
    const installation = await this.#app.installationOf(fullName);
    if (!installation || installation.suspended_at) return undefined;
    // GitHub answers for a former name too, and that repo may be served already.
    const { fullName: current } = await new Repo(this.#app.connect(installation.id), fullName).info();
    const served = await this.open({ installationId: installation.id, fullName: current });
    const opened = this.#entries.get(keyOf(current));
    if (opened) this.#entries.set(keyOf(fullName), opened);
    return served;
  }

  async deliver(place: Place, delivery: Delivery): Promise<void> {
    noticeDelivery((await this.open(place)).clerk, delivery);
  }

  /** Its name, owner, visibility or archived state has changed. */
  async refresh(place: Place, formerName: string = place.fullName): Promise<void> {
    this.#entries.get(keyOf(formerName))?.served.clerk.context.repo.rename(place.fullName);
    await (await this.open(place)).clerk.context.repo.refreshInfo();
  }

  close(fullName: string): void {
    const entry = this.#entries.get(keyOf(fullName));
    if (entry) this.#remove(entry);
  }

  uninstall(installationId: number): void {
    for (const [key, entry] of this.#entries) if (entry.installationId === installationId) this.close(key);
    this.#app.disconnect(installationId);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.#alarm.set(undefined);
    await Promise.all(this.repos.map((served) => served.stop()));
  }

  async #serve(place: Place): Promise<ServedRepo> {
    const { installationId, fullName, repoId } = place;
    const connection = this.#app.connect(installationId);
    const identity = await this.#app.identity(connection);
    this.#freeName(place);
    const entry: Entry = this.#recognise(place) ?? {
      installationId,
      served: new ServedRepo({
        ...this.#options,
        identity,
        repo: new Repo(connection, fullName),
        onLost: () => this.#remove(entry),
      }),
    };
    entry.repoId ??= repoId;
    this.#entries.set(keyOf(fullName), entry);
    if (this.#stopped) await entry.served.stop();
    return entry.served;
  }

  /** A renamed repo keeps its clerk, and its old address keeps working, as it does on GitHub. */
  #recognise({ installationId, fullName, repoId }: Place): Entry | undefined {
    const isIt = (entry: Entry): boolean =>
      entry.installationId === installationId &&
      (repoId && entry.repoId ? entry.repoId === repoId : entry.served.clerk.context.repo.isNamed(fullName));
    return this.#entries.get(keyOf(fullName)) ?? [...this.#entries.values()].find(isIt);
  }

  /** Frees a name that now belongs to another repo, or to another installation. */
  #freeName({ installationId, fullName, repoId }: Place): void {
    const known = this.#entries.get(keyOf(fullName));
    if (!known) return;
    const isOtherRepo = repoId && known.repoId && known.repoId !== repoId;
    if (!isOtherRepo && known.installationId === installationId) return;
    const { repo } = known.served.clerk.context;
    if (repo.isNamed(fullName)) this.#remove(known);
    else this.#entries.set(keyOf(repo.fullName), known).delete(keyOf(fullName));
  }

  #remove(closing: Entry): void {
    for (const [key, entry] of this.#entries) if (entry === closing) this.#entries.delete(key);
    void closing.served.stop();
  }

  /** Lists an installation's repos with `read`, or with no installation the installations. A failure is tried again soon. */
  async #retrying(installation: number | undefined, read: () => Promise<void>): Promise<void> {
    try {
      await read();
      this.#failedLists.delete(installation);
    } catch (error) {
      this.#failedLists.set(installation, { installation, error });
      this.#options.log.warn(
        { installation, cause: String(error) },
        "Could not list the App's repos. Trying again soon",
      );
      this.#listIn(RETRY_MS);
    }
  }

  #listIn(ms: number): void {
    if (!this.#stopped) this.#alarm.set(githubNow() + ms);
  }
}

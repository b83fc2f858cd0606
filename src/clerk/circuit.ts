import PQueue from "p-queue";
import type { GitHubApp } from "../github/app.ts";
import { isRepoName, Repo } from "../github/repo.ts";
import { HourlyLimit } from "../github/window.ts";
import { Court, type CourtOptions } from "./court.ts";
import { type Delivery, noticeDelivery } from "./notices.ts";

/** A repo's name is anyone's to type into a URL, so looking up an unknown one is rationed. */
const LOOKUPS_PER_HOUR = 120;
const OPENING_AT_ONCE = 8;

export type CircuitOptions = Omit<CourtOptions, "repo" | "identity" | "onLost">;

export interface Place {
  installationId: number;
  fullName: string;
}

interface Served {
  installationId: number;
  court: Court;
}

const keyOf = (fullName: string): string => fullName.toLowerCase();

/** Every repo that an App is installed on, each with its own court. */
export class Circuit {
  readonly #app: GitHubApp;
  readonly #options: CircuitOptions;
  readonly #served = new Map<string, Served>();
  readonly #lookups = new HourlyLimit(LOOKUPS_PER_HOUR);
  readonly #starting = new PQueue({ concurrency: OPENING_AT_ONCE });
  #stopped = false;

  constructor(app: GitHubApp, options: CircuitOptions) {
    this.#app = app;
    this.#options = options;
  }

  get courts(): Court[] {
    return [...this.#served.values()].map(({ court }) => court);
  }

  /** Opens a court in every installed repo. One that fails does not keep the others shut. */
  async openAll(): Promise<void> {
    const installations = await this.#app.installations();
    await this.#starting.addAll(
      installations.map(
        ({ id }) =>
          () =>
            this.install(id),
      ),
    );
  }

  async install(installationId: number): Promise<void> {
    const failed = (error: unknown): undefined => this.#report({ installationId }, error);
    for (const fullName of (await this.#app.repositories(installationId).catch(failed)) ?? []) {
      await this.open({ installationId, fullName }).catch(failed);
    }
  }

  async open({ installationId, fullName }: Place): Promise<Court> {
    const connection = this.#app.connect(installationId);
    const identity = await this.#app.identity(connection);
    const key = keyOf(fullName);
    const known = this.#served.get(key);
    if (known && known.installationId !== installationId) this.close(fullName);
    const court =
      this.#served.get(key)?.court ??
      this.#renamedTo(fullName) ??
      new Court({
        ...this.#options,
        identity,
        repo: new Repo(connection, fullName),
        onLost: () => this.close(fullName),
      });
    this.#served.set(key, { installationId, court });
    if (this.#stopped) await court.stop();
    else await court.open();
    return court;
  }

  async find(fullName: string): Promise<Court | undefined> {
    const served = this.#served.get(keyOf(fullName));
    if (served) return served.court.open().then(() => served.court);
    if (!isRepoName(fullName) || this.#lookups.take() > 0) return undefined;
    const installation = await this.#app.installationOf(fullName);
    return installation && !installation.suspended_at
      ? this.open({ installationId: installation.id, fullName })
      : undefined;
  }

  async deliver(place: Place, delivery: Delivery): Promise<void> {
    noticeDelivery((await this.open(place)).clerk, delivery);
  }

  /** Its name, owner, visibility or archived state has changed. */
  async refresh(place: Place, formerName: string = place.fullName): Promise<void> {
    this.#served.get(keyOf(formerName))?.court.clerk.repo.rename(place.fullName);
    await (await this.open(place)).clerk.repo.refreshInfo();
  }

  close(fullName: string): void {
    const closing = this.#served.get(keyOf(fullName))?.court;
    for (const [key, { court }] of this.#served) if (court === closing) this.#served.delete(key);
    void closing?.stop();
  }

  uninstall(installationId: number): void {
    for (const [key, served] of this.#served) if (served.installationId === installationId) this.close(key);
    this.#app.disconnect(installationId);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all(this.courts.map((court) => court.stop()));
  }

  /** A renamed repo keeps its court, and its old address keeps working, as it does on GitHub. */
  #renamedTo(fullName: string): Court | undefined {
    return this.courts.find((court) => court.clerk.repo.isNamed(fullName));
  }

  #report(facts: object, error: unknown): undefined {
    this.#options.log.warn(facts, `Could not open an installation: ${error instanceof Error ? error.message : error}`);
  }
}

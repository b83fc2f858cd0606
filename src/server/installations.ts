import PQueue from "p-queue";
import { type Delivery, noticeDelivery } from "../clerk/sync/deliveries.ts";
import type { GitHubApp } from "../github/app.ts";
import { isRepoName, Repo } from "../github/repo.ts";
import { HourlyLimit } from "../github/transport/time.ts";
import { Court, type CourtOptions } from "./served-repo.ts";

/** A repo's name is anyone's to type into a URL, so looking up an unknown one is rationed. */
const LOOKUPS_PER_HOUR = 120;
const OPENING_AT_ONCE = 8;

export type CircuitOptions = Omit<CourtOptions, "repo" | "identity" | "onLost">;

export interface Place {
  installationId: number;
  fullName: string;
  /** Webhooks carry it. Unlike a name, it never passes to another repo. */
  repoId?: number;
}

interface Served {
  installationId: number;
  repoId?: number;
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
    return [...new Set(this.#served.values())].map(({ court }) => court);
  }

  /** Opens a court in every installed repo. One that fails does not keep the others shut. */
  async openAll(): Promise<void> {
    const installations = await this.#app.installations();
    await Promise.all(installations.map(({ id }) => this.#starting.add(() => this.install(id))));
  }

  async install(installationId: number): Promise<void> {
    const failed = (error: unknown): undefined => this.#report({ installationId }, error);
    for (const fullName of (await this.#app.repositories(installationId).catch(failed)) ?? []) {
      await this.open({ installationId, fullName }).catch(failed);
    }
  }

  async open(place: Place): Promise<Court> {
    const { installationId, fullName, repoId } = place;
    const connection = this.#app.connect(installationId);
    const identity = await this.#app.identity(connection);
    this.#vacate(place);
    const served: Served = this.#recognise(place) ?? {
      installationId,
      court: new Court({
        ...this.#options,
        identity,
        repo: new Repo(connection, fullName),
        onLost: () => this.#dismiss(served),
      }),
    };
    served.repoId ??= repoId;
    this.#served.set(keyOf(fullName), served);
    await (this.#stopped ? served.court.stop() : served.court.open());
    return served.court;
  }

  async find(fullName: string): Promise<Court | undefined> {
    const served = this.#served.get(keyOf(fullName));
    if (served) return served.court.open().then(() => served.court);
    if (!isRepoName(fullName) || this.#lookups.take() > 0) return undefined;
    const installation = await this.#app.installationOf(fullName);
    if (!installation || installation.suspended_at) return undefined;
    // GitHub answers for a former name too, and that repo may have its court already.
    const { fullName: current } = await new Repo(this.#app.connect(installation.id), fullName).info();
    const court = await this.open({ installationId: installation.id, fullName: current });
    const opened = this.#served.get(keyOf(current));
    if (opened) this.#served.set(keyOf(fullName), opened);
    return court;
  }

  async deliver(place: Place, delivery: Delivery): Promise<void> {
    noticeDelivery((await this.open(place)).clerk, delivery);
  }

  /** Its name, owner, visibility or archived state has changed. */
  async refresh(place: Place, formerName: string = place.fullName): Promise<void> {
    this.#served.get(keyOf(formerName))?.court.clerk.context.repo.rename(place.fullName);
    await (await this.open(place)).clerk.context.repo.refreshInfo();
  }

  close(fullName: string): void {
    const served = this.#served.get(keyOf(fullName));
    if (served) this.#dismiss(served);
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
  #recognise({ installationId, fullName, repoId }: Place): Served | undefined {
    const isIt = (served: Served): boolean =>
      served.installationId === installationId &&
      (repoId && served.repoId ? served.repoId === repoId : served.court.clerk.context.repo.isNamed(fullName));
    return this.#served.get(keyOf(fullName)) ?? [...this.#served.values()].find(isIt);
  }

  /** Frees a name that now belongs to another repo, or to another installation. */
  #vacate({ installationId, fullName, repoId }: Place): void {
    const known = this.#served.get(keyOf(fullName));
    if (!known) return;
    const isOtherRepo = repoId && known.repoId && known.repoId !== repoId;
    if (!isOtherRepo && known.installationId === installationId) return;
    const { repo } = known.court.clerk.context;
    if (repo.isNamed(fullName)) this.#dismiss(known);
    else this.#served.set(keyOf(repo.fullName), known).delete(keyOf(fullName));
  }

  #dismiss(closing: Served): void {
    for (const [key, served] of this.#served) if (served === closing) this.#served.delete(key);
    void closing.court.stop();
  }

  #report(facts: object, error: unknown): undefined {
    this.#options.log.warn(facts, `Could not open an installation: ${error instanceof Error ? error.message : error}`);
  }
}

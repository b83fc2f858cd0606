import type { Snapshot } from "../debate/state/snapshot.ts";
import { Packages } from "./code/packages.ts";
import { History } from "./history/history.ts";
import type { Ports } from "./ports.ts";
import type { Sources } from "./sources.ts";

/**
 * The history and the installed packages of a debate's code, for one turn or one check. Each is opened when first asked
 * for, and is undefined if it may not be read.
 */
export class Background {
  readonly #sources: Sources;
  readonly #ports: Ports;
  readonly #commit: string | undefined;
  #history: Promise<History | undefined> | undefined;
  #packages: Promise<Packages | undefined> | undefined;

  constructor(sources: Sources, ports: Ports, { code }: Snapshot) {
    this.#sources = sources;
    this.#ports = ports;
    this.#commit = code?.commit;
  }

  history(): Promise<History | undefined> {
    this.#history ??= this.#openHistory();
    return this.#history;
  }

  packages(): Promise<Packages | undefined> {
    this.#packages ??= this.#openPackages();
    return this.#packages;
  }

  async #openHistory(): Promise<History | undefined> {
    if (!this.#commit || !(await this.#ports.allowsHistory())) return undefined;
    return new History(await this.#ports.history.at(this.#commit), await this.#sources.revision(this.#commit));
  }

  async #openPackages(): Promise<Packages | undefined> {
    const { packages, isOutage } = this.#ports;
    return packages && new Packages(packages, await this.#sources.withheld(), isOutage);
  }
}

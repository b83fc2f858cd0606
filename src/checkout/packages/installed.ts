import type { Variables } from "../../env/variables.ts";
import type { InstalledPackage, PackageSource } from "../../evidence/ports.ts";
import type { Git } from "../git.ts";
import { locatePackages } from "./locations.ts";
import { nodePackages } from "./node.ts";
import { pythonPackages } from "./python.ts";

/** The checkout's owner may install something while it is served. */
const LIST_AGE_MS = 30_000;

/** A checkout's dependencies, as they are on disk. */
export class InstalledPackages implements PackageSource {
  readonly #git: Git;
  readonly #variables: Variables;
  #known: { packages: Promise<InstalledPackage[]>; until: number } | undefined;

  constructor(git: Git, variables: Variables) {
    this.#git = git;
    this.#variables = variables;
  }

  list(): Promise<InstalledPackage[]> {
    if (!this.#known || Date.now() > this.#known.until) {
      this.#known = { packages: this.#find(), until: Date.now() + LIST_AGE_MS };
    }
    return this.#known.packages;
  }

  async #find(): Promise<InstalledPackage[]> {
    const git = this.#git;
    const { nodeModules, python } = await locatePackages(git, this.#variables);
    const tracked = (await git.output(["ls-files", "-z"])).toString().split("\0");
    const found = await Promise.all([
      nodePackages(git.folder, nodeModules, tracked),
      ...(python?.sitePackages ?? []).map((site) => pythonPackages(site, tracked)),
    ]);
    return found.flat();
  }
}

import { LRUCache } from "lru-cache";
import type { RunSetup } from "../../debate/runs.ts";
import type { Variables } from "../../env/variables.ts";
import { NotRun, type RunCode, type RunEnding, type RunJob, type Runner } from "../../evidence/runs/runner.ts";
import type { Copy } from "../../sandbox/copy.ts";
import { JobRefusal, SandboxError } from "../../sandbox/failure.ts";
import { Sandbox } from "../../sandbox/sandbox.ts";
import type { Git } from "../git.ts";
import { InstalledPackages } from "../packages/installed.ts";
import { locatePackages, type PackageLocations } from "../packages/locations.ts";
import { installedFor, installStamp, isOtherLock, packagesDigest } from "./installed.ts";

/** One copy for a change, and one for its base. */
const COPIES_KEPT = 2;

interface Copied {
  copy: Copy;
  otherLock?: boolean;
}

/** What holds until packages are installed or the exclusions change. */
interface Prepared {
  stamp: string;
  isWithheld: RunCode["isWithheld"];
  locations: PackageLocations;
  sandbox: Sandbox;
  setup: RunSetup;
  copies: LRUCache<string, Copied>;
}

/** Runs commands on a commit's files, with the packages that are installed in a checkout. */
class CheckoutRunner implements Runner {
  readonly #git: Git;
  readonly #bare: Sandbox;
  readonly #variables: Variables;
  #prepared: Prepared | undefined;
  #lastInLine: Promise<unknown> = Promise.resolve();

  constructor(git: Git, sandbox: Sandbox, variables: Variables) {
    this.#git = git;
    this.#bare = sandbox;
    this.#variables = variables;
  }

  /** One at a time, so that turns which start together share one copy of the files. */
  run(code: RunCode, job: RunJob): Promise<RunEnding> {
    const ended = this.#lastInLine.then(() => this.#run(code, job));
    this.#lastInLine = ended.catch(() => {});
    return ended.catch((error: unknown) => {
      throw error instanceof JobRefusal || error instanceof SandboxError ? new NotRun(error.message) : error;
    });
  }

  async #run(code: RunCode, job: RunJob): Promise<RunEnding> {
    job.signal?.throwIfAborted();
    const prepared = await this.#prepare(code);
    const { sandbox, setup, copies } = prepared;
    const { copy, otherLock } = copies.get(code.commit) ?? (await this.#copy(code, prepared));
    copies.set(code.commit, { copy, otherLock });
    return { ...(await sandbox.run(copy, job)), otherLock, setup };
  }

  async #prepare({ isWithheld }: RunCode): Promise<Prepared> {
    const top = this.#bare.folder;
    const locations = await locatePackages(this.#git, this.#variables);
    const stamp = await installStamp(top, locations);
    if (this.#prepared?.stamp === stamp && this.#prepared.isWithheld === isWithheld) return this.#prepared;
    const packages = await new InstalledPackages(this.#git, this.#variables).list();
    const sandbox = await this.#bare.with(await installedFor(top, locations, packages, isWithheld));
    const setup = { toolchains: await sandbox.versions(), packages: packagesDigest(packages) };
    this.#prepared = { stamp, isWithheld, locations, sandbox, setup, copies: new LRUCache({ max: COPIES_KEPT }) };
    return this.#prepared;
  }

  async #copy(code: RunCode, { sandbox, locations }: Prepared): Promise<Copied> {
    const copied: Copied = { copy: sandbox.newCopy() };
    for await (const files of code.files()) {
      copied.copy.add(files);
      for (const file of files) if (await isOtherLock(sandbox.folder, locations, file)) copied.otherLock = true;
    }
    return copied;
  }
}

/** Throws one line with the fix, unless the sandbox is there and passes its test. `variables` are the process's own. */
export async function openRunner(git: Git, variables: Variables = process.env): Promise<Runner> {
  return new CheckoutRunner(git, await Sandbox.open(git.folder, variables), variables);
}

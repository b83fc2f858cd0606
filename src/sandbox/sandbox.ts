import { realpathSync } from "node:fs";
import { relative } from "node:path";
import PQueue from "p-queue";
import { Copy } from "./copy.ts";
import { NoSandbox } from "./failure.ts";
import { type Ending, launch } from "./launch.ts";
import { LIMITS, type Limits } from "./limits.ts";
import { type Installed, interpreterView, packageView } from "./packages.ts";
import { testSandbox } from "./self-test.ts";
import { systemView } from "./system.ts";
import { findProgram, TOOLCHAINS, toolchainView } from "./toolchains.ts";
import { isWithin, joinViews, type View } from "./view.ts";

export interface Job {
  command: string;
  /** Added to the copy first, by their paths in it. */
  files?: Record<string, string>;
  signal?: AbortSignal;
}

interface Setting {
  bwrap: string;
  folder: string;
  view: View;
  limits: Limits;
}

/** One at a time, so that the limits bound the whole process, and a timing is not another command's doing. */
const queue = new PQueue({ concurrency: 1 });

function distinct<T>(items: T[], keyOf: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** Runs commands that nobody has vetted, on a copy of a checkout's files that stands at the checkout's own path. */
export class Sandbox {
  readonly #setting: Setting;

  private constructor(setting: Setting) {
    const { view } = setting;
    const [binds, links] = [distinct(view.binds, ({ target }) => target), distinct(view.links, ({ path }) => path)];
    this.#setting = { ...setting, view: { ...view, binds, links } };
  }

  /** The only way to get a sandbox. Throws a `SandboxError` unless it has passed its test. */
  static async open(checkout: string, env = process.env, limits: Partial<Limits> = {}): Promise<Sandbox> {
    if (process.platform !== "linux") {
      throw new NoSandbox("Runs need Linux or WSL, for their sandbox. Use the Action with `run: true` instead.");
    }
    const folder = realpathSync(checkout);
    const found = findProgram("bwrap", env, folder);
    if (!found) {
      throw new NoSandbox("Runs need bubblewrap, and `bwrap` is not on PATH. Run `sudo apt-get install bubblewrap`.");
    }
    const system = systemView();
    const view = joinViews(await toolchainView(system, env, folder), system);
    const sandbox = new Sandbox({ bwrap: realpathSync(found), folder, view, limits: { ...LIMITS, ...limits } });
    await testSandbox((command) => sandbox.run(sandbox.newCopy(), { command }));
    return sandbox;
  }

  /** The checkout's real path. */
  get folder(): string {
    return this.#setting.folder;
  }

  /** The same sandbox, with these packages in it. */
  async with(installed: Installed): Promise<Sandbox> {
    const { view, folder } = this.#setting;
    const interpreter = installed.venv ? interpreterView(installed.venv, view, folder) : {};
    return new Sandbox({ ...this.#setting, view: joinViews(await packageView(installed), interpreter, view) });
  }

  /** A copy that holds nothing but the way to the packages. */
  newCopy(): Copy {
    const { folder, view } = this.#setting;
    const inside = view.binds.filter(({ target }) => isWithin(folder, target));
    const copy = new Copy(inside.map(({ target }) => relative(folder, target)));
    const links = view.links.filter(({ path }) => isWithin(folder, path));
    copy.add(
      links.map(({ path, target }) => ({ path: relative(folder, path), kind: "link", bytes: Buffer.from(target) })),
    );
    return copy;
  }

  /** `replaced` names the copy's own files that the job's took the place of. A bad name throws a `JobRefusal`. */
  async run(copy: Copy, { command, files = {}, signal }: Job): Promise<Ending & { replaced: string[] }> {
    const { archive, replaced } = copy.with(files);
    const { folder, view, limits, bwrap } = this.#setting;
    const plan = {
      bwrap,
      folder,
      command,
      view: { ...view, links: view.links.filter(({ path }) => !isWithin(folder, path)) },
      copyBytes: copy.bytes,
      limits: { ...limits, files: limits.files + copy.count },
    };
    return { ...(await queue.add(() => launch(plan, archive, signal))), replaced };
  }

  /** The version of each toolchain that a command finds, such as `{node: "20.20.2"}`. */
  async versions(): Promise<Record<string, string>> {
    const asks = TOOLCHAINS.map(({ program, version }) => `echo ${program} $(${program} ${version} 2>/dev/null)`);
    const { output } = await this.run(this.newCopy(), { command: asks.join("\n") });
    return Object.fromEntries(Array.from(output.matchAll(/^(\w+) \D*(\d[\d.]*)/gm), (match) => match.slice(1)));
  }
}

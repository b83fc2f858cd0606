import { LRUCache } from "lru-cache";
import { withSlashes } from "../../text/place.ts";
import type { CommitFiles, InstalledPackage, PackageSource, Ports } from "../ports.ts";
import type { PathTest } from "./glob.ts";
import { looksSecret } from "./paths.ts";
import { Revision } from "./revision.ts";

const NAMED = /^pkg:\/?((?:@[^/]+\/)?[^/@]+)(?:@([^/]+))?\/*(.*)$/s;
const PACKAGES_KEPT = 4;

export interface OpenPackage {
  installed: InstalledPackage;
  /** Its files, each under the path that cites it. */
  revision: Revision;
  /** What was asked for, as `revision` spells it. */
  path: string;
  /** The other versions of it that are installed. */
  otherVersions: string[];
}

export function isPackagePath(path: string): boolean {
  return path.trimStart().startsWith("pkg:");
}

/** Python takes `Typing-Extensions` for `typing_extensions`. */
function folded(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

function under(root: string, files: CommitFiles): CommitFiles {
  const tree: CommitFiles["tree"] = async () => {
    const listed = await files.tree();
    return (
      listed && { ...listed, entries: listed.entries.map((entry) => ({ ...entry, path: `${root}/${entry.path}` })) }
    );
  };
  return { ...files, tree };
}

/** The installed dependencies, as models may read them. It keeps what it has read, so it serves one turn or one check. */
export class Packages {
  readonly #source: PackageSource;
  readonly #isWithheld: PathTest;
  readonly #isOutage: Ports["isOutage"];
  readonly #opened = new LRUCache<string, Revision>({ max: PACKAGES_KEPT });

  /** `isWithheld` is the checkout's own test. */
  constructor(source: PackageSource, isWithheld: PathTest, isOutage: Ports["isOutage"]) {
    this.#source = source;
    this.#isWithheld = isWithheld;
    this.#isOutage = isOutage;
  }

  /** Without the checkout's own packages that it withholds. */
  async list(): Promise<InstalledPackage[]> {
    return (await this.#source.list()).filter(({ linksTo }) => !linksTo?.folder || !this.#isWithheld(linksTo.folder));
  }

  /** The package that `pkg:NAME/PATH` or `pkg:NAME@VERSION/PATH` names, or else why it cannot be read. */
  async open(given: string): Promise<OpenPackage | { problem: "not_found" | "unreadable"; why: string }> {
    const [, name = "", version, path = ""] = NAMED.exec(withSlashes(given.trim())) ?? [];
    const copies = await this.#copiesOf(name);
    const versions = [...new Set(copies.map((copy) => copy.version))];
    const fitting = copies.filter((copy) => version === undefined || copy.version === version);
    const nearest = fitting.filter(({ depth }) => depth === Math.min(...fitting.map((copy) => copy.depth)));
    const [installed] = nearest;
    if (!installed) {
      const others =
        versions.length > 0 ? `Its versions here are ${versions.join(", ")}.` : '"pkg:" lists those that are.';
      const wanted = JSON.stringify(version ? `${name}@${version}` : name);
      return { problem: "not_found", why: `No package ${wanted} is installed. ${others}` };
    }
    if (nearest.some((copy) => copy.version !== installed.version)) {
      const choices = versions.map((each) => `pkg:${installed.name}@${each}`).join(" or ");
      return { problem: "unreadable", why: `${installed.name} is installed more than once. Name one: ${choices}.` };
    }
    if (installed.linksTo) {
      const { folder } = installed.linksTo;
      const where =
        folder === undefined
          ? "outside its folder, which is not followed"
          : `to this repository's own "${folder}". Read it there`;
      return { problem: "unreadable", why: `${installed.name} is a link ${where}.` };
    }
    const root = `pkg:${installed.name}${version ? `@${version}` : ""}`;
    return {
      installed,
      revision: await this.#revision(root, installed),
      path: path ? `${root}/${path}` : root,
      otherVersions: versions.filter((each) => each !== installed.version),
    };
  }

  async #copiesOf(name: string): Promise<InstalledPackage[]> {
    const all = await this.list();
    const exact = all.filter((each) => each.name === name);
    if (exact.length > 0) return exact;
    const similar = all.find((each) =>
      [each.name, each.alias].some((known) => known && folded(known) === folded(name)),
    );
    return all.filter((each) => each.name === similar?.name);
  }

  async #revision(root: string, { version, files, copyOf }: InstalledPackage): Promise<Revision> {
    const known = this.#opened.get(root);
    if (known) return known;
    const isWithheld: PathTest = (whole) => {
      const path = whole.slice(root.length + 1);
      return looksSecret(path) || copyOf.some((folder) => this.#isWithheld(folder ? `${folder}/${path}` : path));
    };
    const revision = new Revision(version, under(root, files), { isWithheld, isOutage: this.#isOutage, onGrowth() {} });
    await revision.readTree();
    this.#opened.set(root, revision);
    return revision;
  }
}

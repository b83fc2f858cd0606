import { lstat, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { InstalledPackage } from "../../evidence/ports.ts";
import { namesIn } from "./locations.ts";
import { packageFiles } from "./package-files.ts";

const DISTRIBUTION = /^([\w.]+)-([\w.+!]+)(?:-.*)?\.(?:dist|egg)-info$/;
/** At the start of a line of RECORD or top_level.txt: a module's folder, or its one file. */
const MODULE = /^(?!__)([a-z_]\w*)(?:\/|\.py,|\r?$)/gim;

/** What a distribution lets a program import. Its private modules come last. */
async function modulesOf(info: string, distribution: string): Promise<string[]> {
  const lists = ["RECORD", "top_level.txt"].map((name) => readFile(join(info, name), "utf8").catch(() => ""));
  const listed = [...(await Promise.all(lists)).join("\n").matchAll(MODULE)].map(([, name = ""]) => name);
  const rank = (name: string): number => (name === distribution.toLowerCase() ? 0 : name.startsWith("_") ? 2 : 1);
  return [...new Set(listed.length > 0 ? listed : [distribution.toLowerCase()])].sort((a, b) => rank(a) - rank(b));
}

/** The checkout's folders from which a module of this name may have been installed. */
function homesOf(entry: string, tracked: string[]): string[] {
  const homes = tracked.flatMap((path) => {
    const parts = path.split("/");
    const at = parts.indexOf(entry);
    return at < 0 ? [] : parts.slice(0, entry.endsWith(".py") ? at : at + 1).join("/");
  });
  return [...new Set(homes)];
}

/** Each goes by the name that imports it, and by its distribution's. */
export async function pythonPackages(site: string, tracked: string[]): Promise<InstalledPackage[]> {
  const entries = await namesIn(site);
  const sources = tracked.filter((path) => path.endsWith(".py"));
  const packages = new Map<string, InstalledPackage>();
  for (const info of entries) {
    const [, alias, version] = DISTRIBUTION.exec(info) ?? [];
    if (!alias || !version) continue;
    for (const name of await modulesOf(join(site, info), alias)) {
      const entry = [name, `${name}.py`].find((each) => entries.includes(each));
      if (!entry) continue;
      const root = entry === name ? join(site, name) : site;
      const files = entry === name ? packageFiles(root) : packageFiles(root, entry);
      const linksTo = (await lstat(join(site, entry))).isSymbolicLink() ? {} : undefined;
      // Several distributions may fill one folder, such as google/, and then no one version is the folder's.
      const facts = packages.has(name) ? { version: "various" } : { version, alias };
      packages.set(name, { name, ...facts, depth: 0, copyOf: homesOf(entry, sources), linksTo, root, files });
    }
  }
  return [...packages.values()];
}

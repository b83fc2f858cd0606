import { readFile, realpath } from "node:fs/promises";
import { join, posix } from "node:path";
import { z } from "zod";
import type { InstalledPackage } from "../../evidence/ports.ts";
import { decodeText } from "../../text/decode.ts";
import { wayDown } from "../paths.ts";
import { namesIn } from "./locations.ts";
import { packageFiles } from "./package-files.ts";

const Wanted = z.record(z.string(), z.string()).catch({});
const Manifest = z.object({
  name: z.string().catch(""),
  version: z
    .string()
    .regex(/^[\w.+-]{1,60}$/)
    .catch("unknown"),
  dependencies: Wanted,
  devDependencies: Wanted,
});
type Manifest = z.infer<typeof Manifest>;

/** Where pnpm, and Yarn when it works like pnpm, keep each version. */
const STORES = [".pnpm", ".store"];
const DEPTH = { project: 0, workspace: 1, indirect: 2 };

async function manifestIn(folder: string): Promise<Manifest | undefined> {
  try {
    return Manifest.parse(JSON.parse(decodeText(await readFile(join(folder, "package.json")))));
  } catch {
    return undefined;
  }
}

async function packageNamesIn(modules: string): Promise<string[]> {
  const names = (await namesIn(modules)).filter((name) => !name.startsWith("."));
  const scoped = async (scope: string): Promise<string[]> =>
    (await namesIn(join(modules, scope))).map((name) => `${scope}/${name}`);
  return (await Promise.all(names.map((name) => (name.startsWith("@") ? scoped(name) : [name])))).flat();
}

/** The checkout's folders that an install may have copied, by the name of the package. */
async function ownPackages(top: string, tracked: string[]): Promise<[name: string, folder: string][]> {
  const own: [string, string][] = [];
  for (const path of tracked) {
    if (posix.basename(path) !== "package.json" || path.split("/").includes("node_modules")) continue;
    const folder = posix.dirname(path);
    const manifest = await manifestIn(join(top, folder));
    if (manifest?.name) own.push([manifest.name, folder === "." ? "" : folder]);
    for (const [name, spec] of Object.entries({ ...manifest?.dependencies, ...manifest?.devDependencies })) {
      const [, target] = /^(?:file:|(?=\.\.?\/))(.+)/.exec(spec) ?? [];
      const inside = target && wayDown(top, join(top, folder, target));
      if (inside) own.push([name, inside]);
    }
  }
  return own;
}

/** What is in the `nodeModules` folders of the checkout at `top`, at any depth. */
export async function nodePackages(top: string, nodeModules: string[], tracked: string[]): Promise<InstalledPackage[]> {
  if (nodeModules.length === 0) return [];
  const own = await ownPackages(top, tracked);
  const realTop = await realpath(top);
  const roots = await Promise.all(nodeModules.map((folder) => realpath(join(top, folder))));
  const waiting = roots.map((modules, index) => ({
    modules,
    depth: nodeModules[index] === "node_modules" ? DEPTH.project : DEPTH.workspace,
  }));
  for (const store of roots.flatMap((root) => STORES.map((name) => join(root, name)))) {
    for (const name of await namesIn(store)) {
      waiting.push({ modules: join(store, name, "node_modules"), depth: DEPTH.indirect });
    }
  }

  const packages: InstalledPackage[] = [];
  const seen = new Set<string>();
  for (const { modules, depth } of waiting) {
    const read = async (name: string): Promise<InstalledPackage[]> => {
      const folder = await realpath(join(modules, name)).catch(() => undefined);
      if (!folder || seen.has(`${name} ${folder}`)) return [];
      seen.add(`${name} ${folder}`);
      const manifest = await manifestIn(folder);
      if (!manifest) return [];
      const isInstalled = roots.some((root) => wayDown(root, folder));
      if (isInstalled) waiting.push({ modules: join(folder, "node_modules"), depth: DEPTH.indirect });
      const copyOf = own.filter(([known]) => known === name || known === manifest.name).map(([, home]) => home);
      const linksTo = isInstalled ? undefined : { folder: wayDown(realTop, folder) };
      return [{ name, version: manifest.version, depth, copyOf, linksTo, root: folder, files: packageFiles(folder) }];
    };
    packages.push(...(await Promise.all((await packageNamesIn(modules)).map(read))).flat());
  }
  return packages;
}

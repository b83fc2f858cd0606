import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import type { PathTest } from "../../evidence/code/glob.ts";
import { looksSecret } from "../../evidence/code/paths.ts";
import type { InstalledPackage } from "../../evidence/ports.ts";
import type { RunFile } from "../../evidence/runs/runner.ts";
import type { Installed } from "../../sandbox/packages.ts";
import { isWithin } from "../../sandbox/view.ts";
import { decodeText } from "../../text/decode.ts";
import { withoutSecrets } from "../../text/secrets/without-secrets.ts";
import type { PackageLocations } from "../packages/locations.ts";

const LOCK_FILE =
  /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(?:yarn|bun|uv|poetry|pdm|Pipfile)\.lock)$/;

/** It changes whenever a package is installed or removed, and costs almost nothing to ask for. */
export async function installStamp(top: string, { nodeModules, python }: PackageLocations): Promise<string> {
  const folders = [...nodeModules.map((folder) => join(top, folder)), ...(python?.sitePackages ?? [])];
  const stamps = folders.map(async (folder) => `${folder} ${(await stat(folder)).mtimeMs}`);
  return (await Promise.all(stamps)).join("\n");
}

/** The same on any machine that has the same versions of the same packages. */
export function packagesDigest(packages: InstalledPackage[]): string {
  const versions = packages.flatMap(({ name, version, linksTo }) => (linksTo ? [] : `${name}@${version}`));
  return createHash("sha256")
    .update([...new Set(versions)].sort().join("\n"))
    .digest("hex")
    .slice(0, 12);
}

/** Whether a commit's file is a lock file of installed packages, and differs from the one beside them. */
export async function isOtherLock(top: string, locations: PackageLocations, file: RunFile): Promise<boolean> {
  const { dir, base } = posix.parse(file.path);
  const hasPackages = locations.nodeModules.includes(posix.join(dir, "node_modules")) || (!dir && locations.python);
  if (!LOCK_FILE.test(base) || !hasPackages || file.kind === "link") return false;
  const onDisk = await withoutSecrets(await readFile(join(top, file.path)).then(decodeText, () => ""));
  return onDisk.replaceAll("\r\n", "\n") !== decodeText(file.bytes).replaceAll("\r\n", "\n");
}

/** Where an install has copied the checkout's own files: those that the checkout withholds, or that hold a secret. */
async function unfitCopies(packages: InstalledPackage[], isWithheld: PathTest): Promise<Set<string>> {
  const unfit = new Set<string>();
  for (const { root, files, copyOf } of packages.filter((each) => each.copyOf.length > 0 && !each.linksTo)) {
    for (const { path, kind, sha } of (await files.tree())?.entries ?? []) {
      const text = kind === "file" ? decodeText((await files.blob(sha)) ?? new Uint8Array()) : "";
      if (!copyOf.some((home) => isWithheld(posix.join(home, path))) && (await withoutSecrets(text)) === text) continue;
      // Python keeps a compiled copy beside it.
      unfit.add(join(root, path)).add(join(root, posix.dirname(path), "__pycache__/"));
    }
  }
  return unfit;
}

/** The packages that a run gets, and what among them it must not read. */
export async function installedFor(
  top: string,
  { nodeModules, python }: PackageLocations,
  packages: InstalledPackage[],
  isWithheld: PathTest,
): Promise<Installed> {
  const folders = nodeModules
    .filter((folder) => folder === "node_modules" || !isWithheld(posix.join(folder, "../package.json")))
    .map((folder) => join(top, folder))
    // A repository can commit a link of that name, which leads to any folder of the user's.
    .filter((folder) => realpathSync(folder).endsWith("/node_modules"));
  const real = new Map(folders.map((folder) => [folder, realpathSync(folder)]));
  // An environment that was made at the top of the checkout shares its lib and bin with the work tree.
  const venv = python && !isWithin(realpathSync(python.folder), top) ? python.folder : undefined;
  const roots = venv ? [...folders, venv] : folders;
  const unfit = await unfitCopies(packages, isWithheld);
  const isHidden = (path: string): boolean => {
    // From the root, since a virtual environment may well be called .env.
    const root = roots.find((folder) => path.startsWith(`${folder}/`)) ?? "";
    const inside = path.slice(root.length);
    return looksSecret(inside) || unfit.has((real.get(root) ?? root) + inside);
  };
  return { nodeModules: folders, venv, isHidden };
}

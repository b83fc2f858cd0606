import { readdir, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import type { Variables } from "../../env/variables.ts";
import type { Git } from "../git.ts";

export interface PythonEnvironment {
  /** Absolute. It may be outside the checkout. */
  folder: string;
  /** Absolute, and inside `folder`. */
  sitePackages: string[];
}

/** Where a checkout's dependencies are installed. */
export interface PackageLocations {
  /** From the top of the checkout, with slashes: its own `node_modules` first, then those of its workspaces. */
  nodeModules: string[];
  python?: PythonEnvironment;
}

const USUAL_ENVIRONMENTS = [".venv", "venv"];

/** `variables` name the active Python environment, which counts when the checkout has none of its own. */
export async function locatePackages(git: Git, variables: Variables): Promise<PackageLocations> {
  const [nodeModules, python] = await Promise.all([findNodeModules(git), findPython(git.folder, variables)]);
  return { nodeModules, python };
}

async function findNodeModules(git: Git): Promise<string[]> {
  const manifests = (await git.output(["ls-files", "-z", "--", ":(glob)**/package.json"])).toString().split("\0");
  const projects = new Set([".", ...manifests.map((path) => posix.dirname(path))]);
  const candidates = [...projects]
    .filter((folder) => !folder.split("/").includes("node_modules"))
    .map((folder) => posix.join(folder, "node_modules"));
  return keep(candidates, (folder) => exists(join(git.folder, folder)));
}

async function findPython(top: string, variables: Variables): Promise<PythonEnvironment | undefined> {
  const folders = [...new Set([...USUAL_ENVIRONMENTS, ...(await namesIn(top))])].map((name) => join(top, name));
  const [own] = await keep(folders, (folder) => exists(join(folder, "pyvenv.cfg")));
  const folder = own ?? (variables.VIRTUAL_ENV || variables.CONDA_PREFIX);
  if (!folder) return undefined;
  const versions = (await namesIn(join(folder, "lib"))).filter((name) => /^(?:python|pypy)/.test(name));
  const libraries = [...versions.map((version) => join("lib", version)), "Lib"];
  const sitePackages = await keep(
    libraries.map((library) => join(folder, library, "site-packages")),
    exists,
  );
  return sitePackages.length > 0 ? { folder, sitePackages } : undefined;
}

/** Sorted. Empty for a folder that is not there. */
export async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(() => [])).sort();
}

function exists(path: string): Promise<boolean> {
  return stat(path).then(Boolean, () => false);
}

async function keep(paths: string[], test: (path: string) => Promise<boolean>): Promise<string[]> {
  const passed = await Promise.all(paths.map(test));
  return paths.filter((_, index) => passed[index]);
}

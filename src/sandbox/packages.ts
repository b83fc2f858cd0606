import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { installationOf } from "./toolchains.ts";
import { inPlace, isWithin, joinViews, type View } from "./view.ts";

/** Where a checkout's packages are installed. Paths are absolute. */
export interface Installed {
  nodeModules: string[];
  /** A Python virtual environment. */
  venv?: string;
  /** Whether a file or folder among them must not be read. */
  isHidden(path: string): boolean;
}

/** The folders in `node_modules` that hold packages or their programs. Any other with a dot is some tool's own. */
const STORES = [".bin", ".pnpm", ".store", ".bun"];
/** bubblewrap reads its whole table of mounts for each bind, so many of them take seconds. */
const MAX_BINDS = 100;
const SHELF = ".installed/node_modules";

function isStray(folder: string, name: string): boolean {
  if (name === "pip.conf" || name === ".git") return true;
  return folder.endsWith("/node_modules") && name.startsWith(".") && !STORES.includes(name);
}

async function masksIn(folder: string, target: string, installed: Installed): Promise<View["masks"]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((): Dirent[] => []);
  const masks = entries.map((entry) => {
    const [source, path, isFolder] = [join(folder, entry.name), join(target, entry.name), entry.isDirectory()];
    // A link leads only to what the sandbox shows anyway.
    if (entry.isSymbolicLink()) return [];
    const isHidden = isStray(folder, entry.name) || !(isFolder || entry.isFile());
    if (isHidden || installed.isHidden(isFolder ? `${source}/` : source)) return [{ path, isFolder }];
    return isFolder ? masksIn(source, path, installed) : [];
  });
  return (await Promise.all(masks)).flat();
}

function packagesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name.startsWith(".") || entry.isFile()) return [];
    return entry.name.startsWith("@") && entry.isDirectory() ? packagesIn(path) : path;
  });
}

/**
 * `node_modules` itself belongs to the copy, since test runners write their caches there. A few packages are bound in
 * their places. Many are bound at once in a folder of their own, and linked to, as pnpm does.
 */
function nodeView(folder: string): View {
  const programs = [join(folder, ".bin")];
  const stores = inPlace(STORES.map((name) => join(folder, name)));
  const packages = inPlace(packagesIn(folder));
  if (packages.binds.length <= MAX_BINDS) return joinViews(stores, packages, { programs });
  const shelf = join(folder, SHELF);
  const links = packages.binds.map(({ source: path }) => ({
    path,
    target: relative(dirname(path), join(shelf, relative(folder, path))),
  }));
  return joinViews(stores, { binds: [{ source: folder, target: shelf }], links }, { links: packages.links, programs });
}

function venvView(venv: string): View {
  return {
    ...inPlace(["bin", "lib", "lib64", "include", "pyvenv.cfg"].map((part) => join(venv, part))),
    programs: [join(venv, "bin")],
  };
}

/** The interpreter that a virtual environment was made from, which `PATH` may not lead to. */
export function interpreterView(venv: string, system: View, checkout: string): View {
  const settings = join(venv, "pyvenv.cfg");
  const home = existsSync(settings) && /^home *= *(.+)$/m.exec(readFileSync(settings, "utf8"))?.[1]?.trim();
  const python = join(venv, "bin/python");
  const program = home && existsSync(python) && existsSync(home) && realpathSync(python);
  if (!program || !/\/python[\d.]*t?$/.test(program)) return joinViews();
  if (system.binds.some(({ target }) => isWithin(target, program))) return joinViews();
  // uv names the interpreter through a link to its folder.
  const [named, real] = [dirname(home), realpathSync(dirname(home))];
  const links = named === real ? [] : [{ path: named, target: real }];
  return joinViews({ ...installationOf(program, checkout), programs: [] }, { links });
}

/** The packages, and nothing that lies among them. */
export async function packageView(installed: Installed): Promise<View> {
  const { nodeModules, venv } = installed;
  const view = joinViews(venv ? venvView(venv) : {}, ...nodeModules.map(nodeView));
  const binds = view.binds.filter(({ source }) => !installed.isHidden(`${source}/`));
  const masks = await Promise.all(binds.map(({ source, target }) => masksIn(source, target, installed)));
  return { ...view, binds, masks: masks.flat() };
}

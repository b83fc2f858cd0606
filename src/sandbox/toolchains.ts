import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { promisify } from "node:util";
import { inPlace, isWithin, joinViews, type View } from "./view.ts";

interface Toolchain {
  program: string;
  /** What makes it print its own file or its installation's folder, since the one on `PATH` may be a version manager's shim. */
  locate?: string[];
  /** What it needs of that folder. With none, the program is all of it. */
  parts: string[];
  version: string;
}

const USUAL = ["bin", "lib", "lib64", "libexec", "include"];

export const TOOLCHAINS: readonly Toolchain[] = [
  { program: "node", locate: ["-p", "process.execPath"], parts: USUAL, version: "--version" },
  {
    program: "python3",
    locate: ["-I", "-S", "-c", "import sys; print(sys.base_prefix)"],
    parts: USUAL,
    version: "--version",
  },
  { program: "ruby", locate: ["-e", "puts RbConfig.ruby"], parts: USUAL, version: "--version" },
  {
    program: "go",
    locate: ["env", "GOROOT"],
    parts: [...USUAL, "pkg", "src", "go.env", "VERSION"],
    version: "version",
  },
  { program: "rustc", locate: ["--print", "sysroot"], parts: USUAL, version: "--version" },
  { program: "java", parts: [...USUAL, "conf", "release"], version: "--version" },
  { program: "deno", parts: [], version: "--version" },
  { program: "bun", parts: [], version: "--version" },
];

/** The first on `PATH`. One inside the checkout is its author's program, and must not run outside the sandbox. */
export function findProgram(name: string, env: NodeJS.ProcessEnv, checkout: string): string | undefined {
  const folders = (env.PATH ?? "").split(delimiter).filter((path) => isAbsolute(path) && !isWithin(checkout, path));
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

async function realProgram(found: string, toolchain: Toolchain, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  if (!toolchain.locate) return realpathSync(found);
  try {
    // Not in the checkout, whose files can tell a version manager what to download or start.
    const { stdout } = await promisify(execFile)(found, toolchain.locate, { cwd: "/", env, timeout: 10_000 });
    const inFolder = join(stdout.trim(), "bin", toolchain.program);
    return realpathSync(existsSync(inFolder) ? inFolder : stdout.trim());
  } catch {
    // A shim with no version behind it.
    return undefined;
  }
}

/** What a program needs of its installation. Where that folder is also the user's, the program comes alone. */
export function installationOf(program: string, checkout: string, home = homedir(), parts = USUAL): View {
  const folder = dirname(program);
  const prefix = dirname(folder);
  const isShared = [checkout, join(home, ".local")].some((path) => isWithin(prefix, path));
  const isWhole = parts.length > 0 && basename(folder) === "bin" && !isShared;
  return { ...inPlace(isWhole ? parts.map((part) => join(prefix, part)) : [program]), programs: [folder] };
}

/** The toolchains that `PATH` leads to, where `system` does not hold them already. */
export async function toolchainView(system: View, env: NodeJS.ProcessEnv, checkout: string): Promise<View> {
  const views = TOOLCHAINS.map(async (toolchain) => {
    const found = findProgram(toolchain.program, env, checkout);
    const program = found && (await realProgram(found, toolchain, env));
    if (!program || system.binds.some(({ target }) => isWithin(target, program))) return {};
    return installationOf(program, checkout, env.HOME, toolchain.parts);
  });
  return joinViews(...(await Promise.all(views)));
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import { readText } from "./files.ts";

// These lines run outside the sandbox, so none of them lets a package run code: no install script, and no build from source.

function nodeInstall(root: string): string[] {
  const has = (name: string): boolean => existsSync(join(root, name));
  const manifest = readText(join(root, "package.json"));
  if (manifest === undefined) return [];
  const hasNpmLock = has("package-lock.json") || has("npm-shrinkwrap.json");
  const declared = /"packageManager"\s*:\s*"(npm|pnpm|yarn)@(\d+)/.exec(manifest);
  const manager = declared?.[1] ?? (has("pnpm-lock.yaml") ? "pnpm" : has("yarn.lock") ? "yarn" : "npm");
  if (manager === "npm") return [`npm ${hasNpmLock ? "ci" : "install --no-package-lock"} --ignore-scripts`];
  // On a runner, pnpm and Yarn 2 keep to the lock file by themselves.
  if (manager === "pnpm") return ["corepack pnpm install --ignore-scripts"];
  const isClassic = declared ? declared[2] === "1" : !readText(join(root, "yarn.lock"))?.includes("__metadata:");
  if (isClassic) return ["corepack yarn install --frozen-lockfile --ignore-scripts"];
  // The sandbox cannot use Plug'n'Play.
  return ["YARN_NODE_LINKER=node-modules corepack yarn install --mode=skip-build"];
}

function pythonInstall(root: string): string[] {
  const has = (name: string): boolean => existsSync(join(root, name));
  const environment = "python3 -m venv .venv";
  if (has("uv.lock")) return ["pipx run uv sync --frozen --no-build --no-install-workspace"];
  if (has("poetry.lock")) return [environment, "POETRY_INSTALLER_ONLY_BINARY=:all: pipx run poetry install --no-root"];
  const lists = ["requirements.txt", "requirements-dev.txt"].filter(has);
  if (lists.length === 0 && /^\[project\]/m.test(readText(join(root, "pyproject.toml")) ?? "")) {
    lists.push("pyproject.toml");
  }
  // pip would build a requirement that is a git address, even with this flag.
  const install = `pipx run uv pip install --only-binary :all: ${lists.map((list) => `-r ${list}`).join(" ")}`;
  return lists.length > 0 ? [environment, install] : [];
}

/** The shell lines that install the packages of the repo at `root` on one of GitHub's Ubuntu runners. */
export function packageInstalls(root: string): string[] {
  return [...nodeInstall(root), ...pythonInstall(root)];
}

// Lets `npm start` and `npm test` work on a fresh clone: installs, and with --build builds, only what is missing or stale.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

// npm hands its flags down to scripts. Those of `npm install --global` or `npm pack --dry-run` must not reach `npm ci`.
const INHERITED_FLAG = /^npm_config_(global|location|prefix|dry_run|omit)$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED_FLAG.test(name)));

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const newestSource = () =>
  Math.max(...readdirSync("src", { recursive: true }).map((file) => modified(join("src", file))));

function run(command) {
  const { status } = spawnSync(command, { shell: true, env, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

// Here npm links the global package to a temporary clone, over the files that it is still unpacking.
const { _PACOTE_NO_PREPARE_: fromGit, npm_config_global: isGlobal, npm_config_install_links: copies } = process.env;
if (fromGit && isGlobal === "true" && copies !== "true") {
  console.error("npm cannot install this globally from git as it is. Add --install-links to the command.");
  process.exit(1);
}

const building = process.argv.includes("--build");
// The build writes the licences last, so one that was cut short counts as none.
const built = building && modified("dist/licenses.txt") >= newestSource();
// A host that has pruned the build tools can still start what it built.
const needed = built && ["start", "prepare"].includes(process.env.npm_lifecycle_event) ? "probot" : "vitest";

if (!existsSync(`node_modules/${needed}/package.json`)) run("npm ci --include=dev --ignore-scripts");
if (building && !built) run("node scripts/build.mjs");

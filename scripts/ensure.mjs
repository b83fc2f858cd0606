// Lets `npm start` and `npm test` work on a fresh clone: installs, and with --build builds, only what is missing or stale.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });
const newestSource = () =>
  Math.max(...readdirSync("src", { recursive: true }).map((file) => modified(join("src", file))));

const building = process.argv.includes("--build");
const built = building && modified("dist/cli/main.js") >= newestSource();
// A host that has pruned the build tools can still start what it built.
const needed = built && process.env.npm_lifecycle_event === "start" ? "probot" : "vitest";

if (!modified(`node_modules/${needed}/package.json`)) run("npm ci --include=dev --ignore-scripts");
if (building && !built) run("node scripts/build.mjs");

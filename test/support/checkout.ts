import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempFolder } from "../cli/process.ts";

const SETTINGS = ["user.name=test", "user.email=test@example.com", "protocol.file.allow=always"];

/** With none of the developer's own settings or hooks. */
export function git(folder, ...args) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const options = { cwd: folder, env, encoding: "utf8", stdio: "pipe" } as const;
  return execFileSync("git", [...SETTINGS.flatMap((setting) => ["-c", setting]), ...args], options).trim();
}

/** A `PATH` with these folders and git, on which none of this machine's coding agents can be found. */
export function withGit(...folders) {
  const own = tempFolder();
  symlinkSync(execFileSync("which", ["git"], { encoding: "utf8" }).trim(), join(own, "git"));
  return [...folders, own].join(":");
}

export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Returns the commit's sha. */
export function commit(folder, files = {}) {
  writeFiles(folder, files);
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--message", "Change");
  return git(folder, "rev-parse", "HEAD");
}

export function checkoutOf(files, ...initOptions) {
  const folder = tempFolder();
  git(folder, "init", "--quiet", "--initial-branch", "trunk", ...initOptions);
  commit(folder, files);
  return folder;
}

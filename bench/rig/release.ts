import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inProject } from "./process.ts";

export const RELEASE = "75afa44";

/** A path in the last release, which is built once from this repository's history and kept for later runs. */
export function inRelease(path: string): string {
  const folder = join(tmpdir(), `court-release-${RELEASE}`);
  if (!existsSync(join(folder, "dist/local-github/page/assets/mermaid.LICENSE"))) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    const input = execFileSync("git", ["archive", RELEASE], { cwd: inProject("."), maxBuffer: 2 ** 30 });
    execFileSync("tar", ["-x"], { cwd: folder, input });
    execFileSync("npm", ["run", "build"], { cwd: folder, stdio: "ignore" });
  }
  return join(folder, path);
}

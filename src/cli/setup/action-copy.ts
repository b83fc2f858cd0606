import { readFileSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../../bridge/version.ts";
import { isSystemError, SetupError } from "../../env/failure.ts";
import { packageFile } from "../../env/package-file.ts";
import type { Confirm } from "../terminal/prompt.ts";
import { readText, shownPath, writeText } from "./files.ts";

export const ACTION_FOLDER = ".github/actions/court";

const HEADING = `# Court ${VERSION}. \`court init\` wrote this folder, and replaces it at each upgrade.\n`;
const VERSION_IN_HEADING = /^# Court (\d[\w.+-]*)\. /;
const ATTRIBUTES = "action/** -text -diff linguist-generated\n";

function packaged(name: string): string {
  try {
    return readFileSync(packageFile(name), "utf8");
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new SetupError(`This installation of Court lacks ${name} (${error.code}). Install Court again.`);
  }
}

/** The files of an up-to-date copy that the repo lacks, or holds with another text. */
function outdatedFiles(root: string): [path: string, text: string][] {
  const files = {
    ".gitattributes": ATTRIBUTES,
    LICENSE: packaged("LICENSE"),
    "action.yml": HEADING + packaged("action.yml"),
    "action/licenses.txt": packaged("action/licenses.txt"),
    "action/index.mjs": packaged("action/index.mjs"),
  };
  return Object.entries(files)
    .map(([name, text]): [string, string] => [join(root, ACTION_FOLDER, name), text])
    .filter(([path, text]) => readText(path) !== text.replaceAll("\r\n", "\n"));
}

/** How the folder compares with the Court that is running. `foreign` is an Action that `court init` did not write. */
export type CopyState =
  { kind: "absent" | "foreign" } | { kind: "current" | "older" | "newer" | "other_build"; version: string };

export function copyState(root: string): CopyState {
  const manifest = readText(join(root, ACTION_FOLDER, "action.yml"));
  if (manifest === undefined) return { kind: "absent" };
  const version = VERSION_IN_HEADING.exec(manifest)?.[1];
  if (!version) return { kind: "foreign" };
  const order = version.localeCompare(VERSION, "en", { numeric: true });
  if (order !== 0) return { kind: order < 0 ? "older" : "newer", version };
  return { kind: outdatedFiles(root).length > 0 ? "other_build" : "current", version };
}

/** Puts this Court's Action into the repo, and says what became of the folder. */
export async function placeCopy(root: string, confirm: Confirm): Promise<string> {
  const shown = shownPath(join(root, ACTION_FOLDER));
  const state = copyState(root);
  if (state.kind === "current") return `${shown} is up to date.`;
  if (state.kind === "newer" || state.kind === "foreign") {
    // An older Court cannot go on with the debates that a newer one has stored.
    const holds =
      state.kind === "newer" ? `the newer Court ${state.version}` : "an Action that `court init` did not write";
    if (!(await confirm(`${shown} holds ${holds}. Replace it with Court ${VERSION}?`))) {
      return `Kept ${shown}, which holds ${holds}. --force overwrites it.`;
    }
  }
  for (const [path, text] of outdatedFiles(root)) writeText(path, text);
  return `${state.kind === "absent" ? "Wrote" : "Updated"} ${shown}: the Action of Court ${VERSION}.`;
}

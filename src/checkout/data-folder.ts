import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { SetupError } from "../env/failure.ts";
import type { LocalGitHubOptions } from "../local-github/options.ts";

const DATA_FOLDER = ".court";
const OWNER = "local";
const WRITABLE_DATA = "Give --data a folder that you can write to.";
const WRITABLE_CHECKOUT = "Run Court in a checkout that you can write to.";

/** One repository of the embedded GitHub, and where its issues are kept. */
export interface LocalRepo {
  fullName: string;
  dataFile: string;
  seed: NonNullable<LocalGitHubOptions["repos"]>[number];
}

/** Makes the folder, and has git ignore it if it is Court's own: one that --data names may hold other things. */
function prepareFolder(folder: string, fix: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    const ignoreFile = join(folder, ".gitignore");
    if (basename(resolve(folder)) === DATA_FOLDER && !existsSync(ignoreFile)) writeFileSync(ignoreFile, "*\n");
  } catch {
    throw new SetupError(`Cannot keep data in ${folder}. ${fix}`);
  }
}

export type FirstCommits = Pick<LocalRepo["seed"], "files" | "commits">;

/** A repository that lives in the data folder. */
export function storedRepo(data: string = DATA_FOLDER, first?: FirstCommits): LocalRepo {
  prepareFolder(data, WRITABLE_DATA);
  const seed = { owner: OWNER, name: "debates", ...first };
  return { fullName: `${OWNER}/${seed.name}`, dataFile: join(data, "github.jsonl"), seed };
}

/** The git objects of what Court has pinned, and the user's repository does not hold. */
export function objectsFolder(root: string): string {
  return join(root, DATA_FOLDER, "objects");
}

export function prepareObjectsFolder(root: string): string {
  for (const folder of [join(root, DATA_FOLDER), objectsFolder(root)]) prepareFolder(folder, WRITABLE_CHECKOUT);
  return objectsFolder(root);
}

/** What Court remembers of the records that it has written in the work tree. */
export function notesFolder(root: string): string {
  const home = join(root, DATA_FOLDER);
  const notes = join(home, "records");
  for (const folder of [home, notes]) prepareFolder(folder, WRITABLE_CHECKOUT);
  return notes;
}

export function sharingFolder(root: string): string {
  return join(root, DATA_FOLDER, "hearings");
}

/**
 * The repository of a checkout's debates. It is not named after the folder, so that they outlive a move of the
 * checkout.
 */
export function checkoutRepo(root: string, data?: string): LocalRepo {
  const home = join(root, DATA_FOLDER);
  const sharing = sharingFolder(root);
  for (const folder of [home, sharing]) prepareFolder(folder, WRITABLE_CHECKOUT);
  if (data) prepareFolder(data, WRITABLE_DATA);
  const seed = { owner: OWNER, name: "checkout", sharing };
  return { fullName: `${OWNER}/${seed.name}`, dataFile: join(data ?? home, "checkout.jsonl"), seed };
}

import { realpathSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import type { Exhibit } from "../../debate/evidence.ts";
import { SetupError } from "../../env/failure.ts";
import type { PathTest } from "../../evidence/code/glob.ts";
import { looksSecret } from "../../evidence/code/paths.ts";
import type { Git } from "../git.ts";
import { wayDown } from "../paths.ts";
import type { OwnObjects } from "./own-objects.ts";

/** A text that the user hands in. One with no path came on standard input. */
export interface GivenFile {
  path?: string;
  text: string;
}

const STDIN_NAME = "stdin.txt";

/** Undefined for a path outside the checkout's files. */
function pathIn(root: string, path: string): string | undefined {
  const inside = wayDown(root, path);
  return inside && /(?:^|\/)\.git\//i.test(inside) ? undefined : inside;
}

/** A shell's `<(…)` leads to no file. */
function targetOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

/** A file of the checkout goes by its path, and any other by its name, made to differ from the names that are taken. */
function nameOf(root: string, { path }: GivenFile, isWithheld: PathTest, taken: Set<string>): string {
  const places = path === undefined ? [] : [resolve(path), targetOf(resolve(path))];
  const inside = places.flatMap((place) => pathIn(root, place) ?? []);
  const plain = path === undefined ? STDIN_NAME : basename(path).replace(/^\.git$/i, "git");
  let name = inside[0] ?? plain;
  for (let copy = 2; !inside[0] && taken.has(name); copy += 1) name = plain.replace(/(?=(?:\.\w+)?$)/, `-${copy}`);
  const outside = places.filter((place) => !pathIn(root, place)).map((place) => place.replaceAll(sep, "/"));
  if ([name, ...inside].some(isWithheld) || outside.some(looksSecret)) {
    throw new SetupError(
      `${path ?? name} is withheld from models: it looks like a secret, or evidence.exclude names it. Copy what they may read to another file.`,
    );
  }
  return name;
}

/** The output of `git diff` holds the files that it changes, withheld or not. */
function withoutWithheldPatches(text: string, isWithheld: PathTest): string {
  const withhold = (section: string): string => {
    const title = /^diff --(?:git|cc) (.*)/.exec(section)?.[1]?.replaceAll('"', "");
    if (!title) return section;
    const paths = [...title.split(/(?:^| )[a-z12]\//), ...title.split(" ")].filter(Boolean);
    return paths.some(isWithheld) ? "(A patch is withheld as secret or excluded.)\n" : section;
  };
  return text
    .split(/^(?=diff --(?:git|cc) )/m)
    .map(withhold)
    .join("");
}

/** Pins them in a commit of their own, so that they are no part of the code, its diff or its history. */
export async function pinGivenFiles(
  git: Git,
  objects: OwnObjects,
  files: GivenFile[],
  code: { commit: string; isWithheld: PathTest },
): Promise<{ commit: string; exhibits: Exhibit[] }> {
  const taken = new Set((await git.output(["ls-tree", "-z", "--name-only", code.commit])).toString().split("\0"));
  const texts = new Map<string, string>();
  for (const file of files) {
    const name = nameOf(git.folder, file, code.isWithheld, taken);
    const text = withoutWithheldPatches(file.text, code.isWithheld);
    if ((texts.get(name) ?? text) !== text) throw new SetupError(`Two of the files are called ${name}. Rename one.`);
    texts.set(name, text);
    taken.add(name);
  }
  const entries = await Promise.all(
    [...texts].map(async ([name, text]) => `100644 ${await objects.blob(text)}\t${name}\0`),
  );
  const tree = await objects.tree((scratch) =>
    scratch.output(["update-index", "-z", "--index-info"], entries.join("")),
  );
  const commit = await objects.commit(tree, "Files that were given with a question");
  return { commit, exhibits: [...texts.keys()].map((name) => ({ kind: "file", name, commit, given: true })) };
}

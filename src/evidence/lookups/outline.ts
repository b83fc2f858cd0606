import type { Outline } from "../../debate/evidence.ts";
import { linesWithin, numberLines } from "../../text/fitting.ts";
import { folderOf } from "../code/file-tree.ts";
import { fileKindOf, rankOf } from "../code/paths.ts";
import type { Revision } from "../code/revision.ts";
import { withheldNote } from "./result.ts";

const ROOT_FILES = 40;
const FOLDERS = 120;
const README = /^(?:\.github\/|docs\/)?readme(?:\.(?:md|markdown|rst|adoc|txt))?$/i;
const README_CHARACTERS = 2_400;
/** A numbered line of badges, pictures or HTML layout, with which many a README begins. */
const DECORATION = /^\d+: \s*(?:\[?!\[|<\/?(?:a|img|div|p|picture|source|br)\b)|\/badge|img\.shields\.io/;

/** What a debater knows of the repository before its first look-up. */
export async function outlineOf(revision: Revision): Promise<Outline> {
  const { tree } = revision;
  const files = tree.filesUnder("");
  const depthOf = (path: string): number => path.split("/").length;
  const all = tree.folders().filter(([path]) => fileKindOf(`${folderOf(path)}/x`) !== "generated");
  // Source folders are followed deeper than tests and samples are.
  const weightOf = (path: string): number => depthOf(path) + rankOf(`${folderOf(path)}/x`);
  const chosen = all
    .map(([path, count]) => ({ path, count, weight: weightOf(path) }))
    .sort((a, b) => a.weight - b.weight || b.count - a.count)
    .slice(0, FOLDERS);
  const atRoot = files.filter(({ path }) => !path.includes("/")).map(({ path }) => path);
  const andMore = (count: number): string[] => (count > 0 ? [`and ${count} more`] : []);

  const readmes = files.filter(({ path }) => README.test(path));
  const [readme] = ["", ".github", "docs"].flatMap((folder) => readmes.filter(({ path }) => folderOf(path) === folder));
  const { text = "" } = readme ? await revision.text(readme) : {};
  const lines = numberLines(text);
  const start = linesWithin(
    lines.filter((line) => !DECORATION.test(line)),
    README_CHARACTERS,
  );
  return {
    commit: revision.commit.slice(0, 7),
    files: `${files.length}${revision.isPartial ? " or more" : ""} in all.${withheldNote(tree.withheldUnder(""))}`,
    root_files: [...atRoot.slice(0, ROOT_FILES), ...andMore(atRoot.length - ROOT_FILES)].join(", "),
    folders: [
      ...chosen.map(({ path, count }) => `${path}/ (${count})`).sort(),
      ...andMore(tree.folders().length - chosen.length),
    ].join(", "),
    readme: readme && text ? `${readme.path}, the start of its ${lines.length} lines\n${start.join("\n")}` : undefined,
  };
}

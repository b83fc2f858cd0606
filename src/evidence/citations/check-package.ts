import type { PackageCitation } from "../../debate/citation.ts";
import type { CitedSource } from "../../debate/evidence.ts";
import { shorten } from "../../text/clean.ts";
import { linesWithin, numberLines } from "../../text/fitting.ts";
import type { Packages } from "../code/packages.ts";
import { excerpt } from "../lines.ts";
import { inLines } from "./check-file.ts";
import type { Claimed } from "./find.ts";
import { type CheckScope, type Finding, NOT_FOUND, UNCHECKED } from "./finding.ts";
import { leavesRepo } from "./references.ts";

/** How many characters of the cited lines are stored. They must fit in one comment with the argument. */
const KEPT = { each: 2_000, together: 6_000, line: 200 };

type PackageFile = { name: string; version: string; text: string };

async function fileAt(packages: Packages, given: string): Promise<PackageFile | "not_found" | "unreadable"> {
  const opened = await packages.open(given);
  if ("problem" in opened) return opened.problem;
  const { revision, path, installed } = opened;
  if (revision.isWithheld(path)) return "unreadable";
  const found = await revision.resolve(path);
  if (!found || !("file" in found)) return "not_found";
  const { text } = await revision.text(found.file);
  return text === undefined ? "unreadable" : { name: found.file.path, version: installed.version, text };
}

/** Checks one argument's citations of installed packages. They have no permalink, so the check keeps their lines. */
export class PackageCheck {
  readonly #scope: CheckScope;
  #room = KEPT.together;

  constructor(scope: CheckScope) {
    this.#scope = scope;
  }

  async find(citation: Claimed<PackageCitation>): Promise<Finding> {
    const packages = (await this.#scope.reachesEverything()) && (await this.#scope.background.packages());
    if (!packages) return UNCHECKED;
    const file = leavesRepo(citation.path) ? "not_found" : await fileAt(packages, `pkg:${citation.path}`);
    if (typeof file === "string") return file === "not_found" && citation.sure ? NOT_FOUND : UNCHECKED;
    const { name, version, text } = file;
    const { result, source } = inLines(text, citation, { kind: "package", name, version, lines: citation.lines });
    if (!source?.lines) return { result };
    const lines = numberLines(excerpt(text, source.lines) ?? "", source.lines[0]).map((line) =>
      shorten(line, KEPT.line),
    );
    const fitting = linesWithin(lines, Math.min(KEPT.each, this.#room));
    const kept = [...fitting, ...(fitting.length < lines.length ? ["…"] : [])].join("\n");
    this.#room -= kept.length;
    return { result, source: { ...source, kept } };
  }
}

/** The cited lines, whole while that version is installed, and otherwise as the check kept them. */
export async function readCitedPackage(packages: Packages | undefined, source: CitedSource): Promise<string> {
  const { name, version, lines, kept = "" } = source;
  const file = packages && (await fileAt(packages, name));
  const text = typeof file === "object" && file.version === version ? excerpt(file.text, lines) : undefined;
  return `(version ${version})\n${text === undefined ? kept : numberLines(text, lines?.[0]).join("\n")}`;
}

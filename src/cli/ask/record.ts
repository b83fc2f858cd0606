import { existsSync, mkdirSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative, sep } from "node:path";
import { type IssueDebate, questionOf } from "../../debate/state/debate.ts";
import { recordName } from "../../decisions/naming.ts";
import { readRecord } from "../../decisions/reading/read-record.ts";
import { isSystemError, SetupError } from "../../env/failure.ts";
import { decisionRecord } from "../../render/exports/madr.ts";

/** Where the usual tools keep their records. The first is made if there is none. */
const USUAL_FOLDERS = [
  "docs/decisions",
  "docs/adr",
  "doc/adr",
  "docs/architecture/decisions",
  "doc/architecture/decisions",
  "adr",
  "decisions",
] as const;

/** A committed link could lead anywhere on the machine. */
function staysIn(root: string, path: string): boolean {
  if (!existsSync(path)) return staysIn(root, dirname(path));
  return relative(realpathSync(root), realpathSync(path)).split(sep)[0] !== "..";
}

/**
 * The local page's addresses mean nothing to a teammate. A file is linked in the repository, a debate goes by its
 * number, and the rest is not linked.
 */
function withoutLocalLinks(record: string, { url, snapshot }: IssueDebate, toRoot: string): string {
  const repo = url.replace(/\/issues\/\d+$/, "");
  const relink = (whole: string, text: string, target: string): string => {
    if (!target.startsWith(`${repo}/`)) return whole;
    const [, path] = /^\/blob\/[^/]+\/(.+)/.exec(target.slice(repo.length)) ?? [];
    if (path) return `[${text}](${posix.join(toRoot, path)})`;
    const [, number] = /^\/issues\/(\d+)$/.exec(target.slice(repo.length)) ?? [];
    return number ? `${text} (debate ${number} of \`court local --checkout\`)` : text;
  };
  return record
    .replace(`debate: ${url}\n`, `commit: "${snapshot.code?.commit}"\n`)
    .replace(/^- The whole \[debate .*/m, "- Argued by `court ask`. Line numbers are those of the commit above.")
    .replace(/(?<!\\)\[((?:\\.|[^\]\\\n])*)\]\(([^()\s]+)\)/g, relink);
}

/** Named after the records in the work tree, committed or not. Returns the file's path. */
export function writeRecord(root: string, debate: IssueDebate): string {
  const usual = USUAL_FOLDERS.find((path) => existsSync(join(root, path))) ?? USUAL_FOLDERS[0];
  const folder = join(root, debate.snapshot.settings.decisionsPath ?? usual);
  const fix = "Set decisions.path in .github/court.yml to a folder of the checkout that you can write to.";
  if (!staysIn(root, folder))
    throw new SetupError(`${folder} leads out of the checkout, so no record was written. ${fix}`);
  try {
    mkdirSync(folder, { recursive: true });
    const text = withoutLocalLinks(decisionRecord(debate), debate, relative(folder, root).replaceAll(sep, "/"));
    const { date = "" } = readRecord("record.md", text);
    const path = join(folder, recordName(readdirSync(folder), questionOf(debate), date));
    writeFileSync(path, text, { flag: "wx" });
    return path;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new SetupError(`Cannot write the record in ${folder} (${error.code}). ${fix}`);
  }
}

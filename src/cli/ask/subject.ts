import { numberInCheckout } from "../../checkout/debate-id.ts";
import type { Git } from "../../checkout/git.ts";
import { askForCommit } from "../../checkout/git-output.ts";
import { cutCommits } from "../../checkout/history/git-history.ts";
import { workPorts } from "../../checkout/work/ports.ts";
import { changedPaths, pinWork, type Work, type WorkRequest } from "../../checkout/work/work.ts";
import type { PlacePorts } from "../../clerk/repo/ports.ts";
import { type Exhibit, isDiff, type ReadExhibit } from "../../debate/evidence.ts";
import { SetupError } from "../../env/failure.ts";
import { withheldBy } from "../../evidence/code/paths.ts";
import { en } from "../../render/languages/en.ts";
import { counted } from "../../text/fitting.ts";
import { formatPlace } from "../../text/place.ts";
import { readGiven } from "./given.ts";

export interface SubjectOptions {
  diff?: string | true;
  file?: string[];
  rev?: string;
  reconsider?: string;
}

/** A question, and the work that it is about. */
export interface Subject {
  question: string;
  work: Work;
  /** They make a new debate read that work. */
  ports: PlacePorts;
  /** What the user is told of the work when the hearing begins. */
  notes: string[];
}

/** In `--diff "QUESTION"`, the question stands where a base would. */
async function questionAndBase(git: Git, typed: string, diff: SubjectOptions["diff"]): Promise<[string, string?]> {
  const value = diff === true ? undefined : diff;
  if (typed) return [typed, value];
  if (value && !(await git.text(askForCommit(value)))) return [value];
  throw new SetupError('There is no question. Add one, as in `court ask "Should we keep our own retry loop?"`.');
}

async function describeDiff(git: Git, { code, base, withholding }: Work): Promise<string | undefined> {
  if (!base) return undefined;
  const paths = await changedPaths(git, base.commit, code.commit);
  const short = base.commit.slice(0, 7);
  const since = base.name === base.commit ? `since ${short}` : `since the merge base with ${base.name} (${short})`;
  if (paths.length === 0) {
    throw new SetupError(`The diff is empty: nothing has changed ${since}. Name another base, or leave out --diff.`);
  }
  const withheld = paths.filter(withheldBy(withholding.excluded)).length;
  if (withheld === paths.length) {
    throw new SetupError(`Every file that changed ${since} is withheld as secret or excluded. Leave out --diff.`);
  }
  return `The diff has ${counted(paths.length, "path")} ${since}${withheld > 0 ? `, ${withheld} of them withheld` : ""}.`;
}

async function describeUncommitted(git: Git, { code }: Work): Promise<string | undefined> {
  if (!code.uncommittedOn) return undefined;
  const { length } = await changedPaths(git, code.uncommittedOn, code.commit);
  return `Reading ${counted(length, "uncommitted change")} too. With --rev HEAD, only the commit is read.`;
}

async function describeHistory(git: Git, { withholding }: Work): Promise<string | undefined> {
  if (!withholding.allowsHistory || (await cutCommits(git)).size === 0) return undefined;
  return "Warning: this clone is shallow, so its older history will not be seen. `git fetch --unshallow` fetches it.";
}

/** A question that is heard again is still about the same change and files, unless the flags name others. */
async function exhibitsOfEarlier(git: Git, id: string | undefined): Promise<Exhibit[]> {
  const number = id === undefined ? undefined : numberInCheckout(id);
  if (!number) return [];
  const { savedDebates } = await import("../debates/saved.ts");
  return (await savedDebates(git, number)).flatMap(({ exhibits }) => exhibits);
}

async function pinAgain(git: Git, request: WorkRequest, earlier: Exhibit[]): Promise<Work> {
  const base = request.diff ? undefined : earlier.find(({ kind }) => kind === "diff")?.base;
  const withDiff = base && (await git.text(askForCommit(base))) && (await pinWork(git, { ...request, diff: { base } }));
  const isStillChanged = withDiff && (await changedPaths(git, base, withDiff.code.commit)).length > 0;
  const work = isStillChanged ? withDiff : await pinWork(git, request);
  const kept = earlier.filter(({ given, name }) => given && !work.exhibits.some((each) => each.name === name));
  return { ...work, exhibits: [...work.exhibits, ...kept] };
}

/** Reads and pins all that the flags name. Throws one line with the fix. */
export async function takeSubject(git: Git, typed: string, options: SubjectOptions): Promise<Subject> {
  const { diff, file, rev, reconsider } = options;
  const [question, base] = await questionAndBase(git, typed, diff);
  const request = { rev, diff: diff === undefined ? undefined : { base }, files: await readGiven(file) };
  const work = await pinAgain(git, request, await exhibitsOfEarlier(git, reconsider));
  const ports = workPorts(git, work);
  const notes = [
    ...(await Promise.all([describeUncommitted(git, work), describeDiff(git, work), describeHistory(git, work)])),
    ...work.leftOut.map((path) => `Warning: the new file ${path} is over 1 MB, and will not be seen.`),
  ];
  return { question, work, ports, notes: notes.filter((note) => note !== undefined) };
}

/** For an exhibit that the models do not get whole. */
export function exhibitWarning(exhibit: ReadExhibit): string | undefined {
  const { name, lines, problem, shortened } = exhibit;
  const what = isDiff(exhibit) && !lines ? "the diff" : formatPlace(name, lines);
  if (problem)
    return `Warning: ${formatPlace(name, lines)} cannot be read (${en.marks[problem]}), and will not be seen.`;
  return shortened ? `Warning: ${what} is cut to fit the prompt. Advocates can look up the rest.` : undefined;
}

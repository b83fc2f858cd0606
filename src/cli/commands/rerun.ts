import { commitNamed, openCheckout } from "../../checkout/checkout.ts";
import { askForCommit } from "../../checkout/git-output.ts";
import { openRunner } from "../../checkout/runs/runner.ts";
import type { RepoContext } from "../../clerk/repo/context.ts";
import type { Run, RunSetup } from "../../debate/runs.ts";
import { SetupError } from "../../env/failure.ts";
import { print, tell } from "../../env/output.ts";
import { cautionsOf, howItEnded } from "../../evidence/runs/describe.ts";
import { perform } from "../../evidence/runs/perform.ts";
import { NotRun } from "../../evidence/runs/runner.ts";
import type { PlacedRun } from "../../render/exports/runs.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { cleanLine, withoutInvisible } from "../../text/clean.ts";
import { counted } from "../../text/fitting.ts";
import { withThread } from "../debates/find.ts";
import { chosenRuns, type Repeatable, withoutBaseCopies } from "../rerun/choose.ts";
import { jsonForTerminal } from "../terminal/text.ts";

export interface RerunOptions {
  at?: string;
  json?: boolean;
}

interface Repeated extends Pick<Repeatable, "post"> {
  first: PlacedRun;
  again: PlacedRun;
  notes: string[];
}

function differences(then: RunSetup, now: RunSetup): string[] {
  const changed = Object.entries(then.toolchains).filter(([name, version]) => now.toolchains[name] !== version);
  return [
    ...(then.packages === now.packages ? [] : ["The installed packages differ from those of the first run."]),
    ...changed.map(([name, version]) => `${name} was ${version}, and is ${now.toolchains[name] ?? "missing"} here.`),
  ];
}

function whereItRan({ commit, uncommittedOn, onBase, afterChange }: PlacedRun): string {
  const code = uncommittedOn ? `on uncommitted work over ${uncommittedOn.slice(0, 7)}` : `at ${commit.slice(0, 7)}`;
  return `${code}${onBase ? ", before the change" : afterChange ? ", after the change" : ""}`;
}

function report({ first, again, notes }: Repeated): string {
  const part = (title: string, text: string): string => (text ? `${title}\n${text.replace(/^/gm, "    ")}` : title);
  const result = (when: string, run: PlacedRun): string =>
    part(`${when}, ${whereItRan(run)}: ${howItEnded(run)}`, run.output);
  const lines = [
    part(`run:${first.id}`, first.command),
    ...Object.entries(first.files).map(([path, text]) => part(`File ${path}`, text.trimEnd())),
    result("Then", first),
    result("Now", again),
    ...notes.map((note) => `Note: ${cleanLine(note)}`),
  ];
  return withoutInvisible(`${lines.join("\n")}\n`);
}

function asJson({ first, again, notes, post }: Repeated): object {
  const result = ({ commit, exitCode, output, stopped }: Run): object => ({
    commit,
    exit_code: exitCode,
    output,
    stopped,
  });
  const { id, command, files } = first;
  return {
    id,
    command,
    files,
    first: result(first),
    again: result(again),
    same: first.exitCode === again.exitCode,
    notes,
    post,
  };
}

/** Repeats an issue's runs in the sandbox: a model wrote them, and anyone can publish one or may have edited it. */
export async function runRerun(id: string, named: string | undefined, { at, json }: RerunOptions): Promise<void> {
  const checkout = await openCheckout(process.cwd());
  const target = at === undefined ? undefined : await commitNamed(checkout, at);
  if (at === "HEAD" && (await checkout.text(["status", "--porcelain", "--untracked-files=no"]))) {
    tell("Warning: the runs will not see your uncommitted changes. To try those, commit them first.");
  }
  const repeated: Repeated[] = [];
  let skipped = 0;
  const repeat = async (thread: IssueThread, context: RepoContext): Promise<void> => {
    const { evidence } = context;
    const chosen = await chosenRuns(thread, context, named);
    const runs = target ? withoutBaseCopies(chosen) : chosen;
    const runner = await openRunner(checkout);
    for (const { run: first, isEdited, post } of runs) {
      const commit = target ?? first.commit;
      if (post && !(await checkout.text(askForCommit(commit)))) {
        const fix = first.uncommittedOn ? "Add" : "Fetch it, or add";
        tell(
          `run:${first.id}, posted by ${post.by}, ran ${whereItRan(first)}, and this clone lacks that code. ${fix} \`--at REF\` to run it on a commit that you have.`,
        );
        skipped += 1;
        continue;
      }
      if (post) tell(`run:${first.id} and its first result are as ${post.by} posted them: ${post.url}`);
      const ending = await perform(runner, await evidence.runCode(commit), first).catch((error: unknown) => {
        throw error instanceof NotRun
          ? new SetupError(cleanLine(`run:${first.id} was not run. ${error.message}`))
          : error;
      });
      const notes = [...cautionsOf(ending), ...differences(first.setup, ending.setup)];
      if (isEdited) notes.push("Its comment has been edited, so this may not be what first ran.");
      const elsewhere = { commit, uncommittedOn: undefined, onBase: undefined, afterChange: undefined };
      const result = { first, again: { ...first, ...ending, ...(commit !== first.commit && elsewhere) }, notes, post };
      repeated.push(result);
      if (!json) print(report(result));
    }
  };
  await withThread(id, repeat, checkout);

  const differing = repeated.filter(({ first, again }) => first.exitCode !== again.exitCode).length;
  if (json) print(jsonForTerminal({ runs: repeated.map(asJson) }));
  if (repeated.length > 0)
    tell(`${counted(repeated.length, "run")} repeated: ${differing || "none"} with another exit code.`);
  process.exitCode = differing + skipped > 0 ? 1 : 0;
}

import { commitNamed, openCheckout } from "../../checkout/checkout.ts";
import { openRunner } from "../../checkout/runs/runner.ts";
import type { RepoContext } from "../../clerk/repo/context.ts";
import type { Run, RunSetup } from "../../debate/runs.ts";
import { entriesOf, type IssueDebate } from "../../debate/state/debate.ts";
import { runsOf } from "../../debate/state/runs.ts";
import { SetupError } from "../../env/failure.ts";
import { print, tell } from "../../env/output.ts";
import { cautionsOf, howItEnded } from "../../evidence/runs/describe.ts";
import { perform } from "../../evidence/runs/perform.ts";
import { NotRun } from "../../evidence/runs/runner.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { cleanLine } from "../../text/clean.ts";
import { counted } from "../../text/fitting.ts";
import { debateIn, withThread } from "../debates/find.ts";
import { jsonForTerminal, withoutControls } from "../terminal/text.ts";

export interface RerunOptions {
  at?: string;
  json?: boolean;
}

interface Repeated {
  first: Run;
  again: Run;
  notes: string[];
}

function chosenRuns(debate: IssueDebate, named: string | undefined): Run[] {
  const runs = runsOf(debate);
  if (runs.length === 0) {
    throw new SetupError(`Debate ${debate.number} cites no run. Advocates can run things under \`court ask --run\`.`);
  }
  const chosen = runs.filter(({ id }) => named === undefined || id === named.toLowerCase().replace(/^run:/, ""));
  if (chosen.length > 0) return chosen;
  throw new SetupError(`Debate ${debate.number} has no such run. Give one of ${runs.map(({ id }) => id).join(", ")}.`);
}

function differences(then: RunSetup, now: RunSetup): string[] {
  const changed = Object.entries(then.toolchains).filter(([name, version]) => now.toolchains[name] !== version);
  return [
    ...(then.packages === now.packages ? [] : ["The installed packages differ from those of the first run."]),
    ...changed.map(([name, version]) => `${name} was ${version}, and is ${now.toolchains[name] ?? "missing"} here.`),
  ];
}

function wasEdited(debate: IssueDebate, run: Run): boolean {
  return entriesOf(debate, "argued").some(({ runs, mark }) => mark === "edited" && runs?.includes(run));
}

function report({ first, again, notes }: Repeated): string {
  const part = (title: string, text: string): string => (text ? `${title}\n${text.replace(/^/gm, "    ")}` : title);
  const result = (when: string, run: Run): string =>
    part(`${when}, at ${run.commit.slice(0, 7)}: ${howItEnded(run)}`, run.output);
  const lines = [
    part(`run:${first.id}`, first.command),
    ...Object.entries(first.files).map(([path, text]) => part(`File ${path}`, text.trimEnd())),
    result("Then", first),
    result("Now", again),
    ...notes.map((note) => `Note: ${note}`),
  ];
  return withoutControls(`${lines.join("\n")}\n`);
}

function asJson({ first, again, notes }: Repeated): object {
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
  };
}

/** Repeats a debate's runs in the sandbox: a model wrote them, and anyone who can edit a comment may have changed them. */
export async function runRerun(id: string, named: string | undefined, { at, json }: RerunOptions): Promise<void> {
  const checkout = await openCheckout(process.cwd());
  const target = at === undefined ? undefined : await commitNamed(checkout, at);
  const repeated: Repeated[] = [];
  const repeat = async (thread: IssueThread, { evidence }: RepoContext): Promise<void> => {
    const debate = debateIn(thread);
    const runs = chosenRuns(debate, named);
    const runner = await openRunner(checkout);
    for (const first of runs) {
      const commit = target ?? first.commit;
      const ending = await perform(runner, await evidence.runCode(commit), first).catch((error: unknown) => {
        throw error instanceof NotRun
          ? new SetupError(cleanLine(`run:${first.id} was not run. ${error.message}`))
          : error;
      });
      const notes = [...cautionsOf(ending), ...differences(first.setup, ending.setup)];
      if (wasEdited(debate, first)) notes.push("Its comment has been edited, so this may not be what first ran.");
      const result = { first, again: { ...first, ...ending, commit }, notes };
      repeated.push(result);
      if (!json) print(report(result));
    }
  };
  await withThread(id, repeat, checkout);

  const differing = repeated.filter(({ first, again }) => first.exitCode !== again.exitCode).length;
  if (json) print(jsonForTerminal({ runs: repeated.map(asJson) }));
  tell(`${counted(repeated.length, "run")} repeated: ${differing || "none"} with another exit code.`);
  process.exitCode = differing > 0 ? 1 : 0;
}

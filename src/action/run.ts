import { once } from "node:events";
import { appendFile } from "node:fs/promises";
import { Clerk } from "../clerk/clerk.ts";
import { recallLimits } from "../clerk/repo/recall-limits.ts";
import { Sweeper } from "../clerk/sync/sweep.ts";
import { actorId } from "../debate/actor.ts";
import { hasLimits, readEnvironment } from "../env/environment.ts";
import { SetupError } from "../env/failure.ts";
import { requireNoOwnNotes } from "../env/own-notes.ts";
import { connectToken } from "../env/token-access.ts";
import type { Variables } from "../env/variables.ts";
import { isFault } from "../github/transport/error.ts";
import { offerProblems } from "../models/transport/offer.ts";
import { type EventIssue, issueOfEvent, pullOfEvent } from "./event.ts";
import { runReminder } from "./remind.ts";
import { annotation, inWorkflowTerms, withInputs } from "./runner.ts";
import { runPorts } from "./runs.ts";
import { summarise } from "./summary.ts";
import { Troubles } from "./troubles.ts";
import { workspacePorts } from "./workspace.ts";

/** How GitHub words a missing permission, as against a locked or full issue. */
const NO_PERMISSION = /resource not accessible/i;
const GRANT_PERMISSION =
  "GITHUB_TOKEN lacks a permission. Give the job `issues: write`, and `pull-requests: write` for debates on pull requests.";

function asSetupError(error: unknown): unknown {
  if (isFault(error, "unauthorized")) {
    return new SetupError("GitHub refused GITHUB_TOKEN. Leave the input out to use the workflow's own token.");
  }
  if (isFault(error, "not_found")) {
    return new SetupError("GitHub cannot find the repo in COURT_REPO. Give GITHUB_TOKEN access to it.");
  }
  return isFault(error, "forbidden") && NO_PERMISSION.test(error.message) ? new SetupError(GRANT_PERMISSION) : error;
}

/** Outside a debate, the issue of someone who has reached the limit on replies is not even read. */
function isWorthReading({ context }: Clerk, { outsideAsker }: EventIssue): boolean {
  return !outsideAsker || !context.limits.isSpent("replies to one person", actorId("person", outsideAsker));
}

async function attend(clerk: Clerk, eventIssue: EventIssue | undefined): Promise<void> {
  // What a failed list would have shown waits for the next run. Whoever started this one need not.
  const warnIfPassing = (error: unknown): void => {
    if (!isFault(error, "unavailable", "rate_limited")) throw error;
    clerk.context.warn(undefined, `GitHub gave no list of the repo's issues or comments: ${error.message}`);
  };
  try {
    await recallLimits(clerk.context).catch(warnIfPassing);
    const first = eventIssue && isWorthReading(clerk, eventIssue) ? clerk.workers.attend(eventIssue.number) : undefined;
    first?.look();
    await first?.drained();
    await new Sweeper(clerk).begin().catch(warnIfPassing);
  } finally {
    await clerk.workers.finish();
  }
}

/** A workflow may go without the permission for pull requests, and then cannot even read those of a private repo. */
function mayBePull({ workers }: Clerk, issue: number | undefined): boolean {
  return issue !== undefined && workers.get(issue)?.thread?.issue.isPull !== false;
}

async function run(variables: Variables, print: (line: string) => void, signal?: AbortSignal): Promise<void> {
  const { GITHUB_TOKEN: token, GITHUB_EVENT_PATH: eventPath, GITHUB_STEP_SUMMARY: summaryPath } = variables;
  if (!token) throw new SetupError("GITHUB_TOKEN is empty. Leave the input out to use the workflow's own token.");
  const environment = readEnvironment(variables);
  const pull = pullOfEvent(variables.GITHUB_EVENT_NAME, eventPath);
  if (pull) return runReminder(pull, { environment, token, summaryPath, print });
  const { models } = environment;
  if (models) requireNoOwnNotes(models.offer);
  for (const problem of models ? offerProblems(models.offer) : []) {
    const hint = problem.includes("API key") ? " The input model-key takes the default model's key." : "";
    print(annotation("warning", inWorkflowTerms(problem) + hint));
  }

  const seen = new Troubles(print);
  const options = {
    log: { warn: seen.note, error: seen.note },
    limits: hasLimits(environment),
    resident: false,
    models,
  };
  const runs = await runPorts(variables);
  const clerk = new Clerk({
    ...options,
    ports: (github) => ({ venue: "action", ...workspacePorts(variables)(github), ...runs }),
    ...(await connectToken(environment, token)),
  });
  const cancelled = signal ? [signal.aborted || once(signal, "abort")] : [];
  const troubles = await Promise.race([attend(clerk, issueOfEvent(eventPath)), ...cancelled])
    .then(() => seen.standing(clerk.workers.all()))
    .finally(() => clerk.stop());

  const workers = clerk.workers.all();
  if (summaryPath) await appendFile(summaryPath, summarise(workers, troubles));
  for (const [issue, trouble] of troubles) {
    const lacksPermission = NO_PERMISSION.test(trouble);
    if (lacksPermission && !mayBePull(clerk, issue)) throw new SetupError(GRANT_PERMISSION);
    const message = lacksPermission ? inWorkflowTerms(GRANT_PERMISSION) : trouble;
    print(annotation("warning", issue ? `Issue ${issue}: ${message}` : message));
  }
  print(`Debates read: ${workers.filter(({ thread }) => thread?.debate).length}.`);
}

/** One run. It fails on a fault in the set-up, while one debate's trouble is a warning and waits for the next run. */
export function runAction(runner: Variables, print: (line: string) => void, signal?: AbortSignal): Promise<void> {
  return run(withInputs(runner), print, signal).catch((error: unknown) => {
    throw asSetupError(error);
  });
}

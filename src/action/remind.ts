import { appendFile } from "node:fs/promises";
import { Clerk } from "../clerk/clerk.ts";
import { type Environment, hasLimits } from "../env/environment.ts";
import { connectToken } from "../env/token-access.ts";
import { Pulls } from "../github/pulls.ts";
import { GitHubError, isFault } from "../github/transport/error.ts";
import { bodyDue, findReminder, post } from "../reminders/github/post.ts";
import { PullCheck } from "../reminders/github/pull-check.ts";
import { annotation } from "./runner.ts";

/** A runner shows no more warnings of one step, so the rest are plain lines of its log. */
const MAX_WARNINGS = 10;

interface Job {
  environment: Environment;
  token: string;
  summaryPath: string | undefined;
  print(line: string): void;
}

async function remind({ context }: Clerk, number: number, { summaryPath, print }: Job): Promise<void> {
  const { repo, store } = context;
  const pull = await new Pulls(repo.github, repo.at).find(number);
  if (!pull) return context.warn(number, "The pull request cannot be read. Give the job `pull-requests: write`.");
  const finding = pull.isOpenForReview ? await new PullCheck(context).run(number, pull) : undefined;
  print(`Decisions touched: ${finding?.reminders.length ?? 0}.`);
  if (!finding) return;
  if (summaryPath && finding.reminders.length > 0) await appendFile(summaryPath, `## Court\n\n${finding.text}\n`);
  // A fork's job has a token that only reads. So a stranger's pushes never cost a write, whichever event starts the job.
  if (pull.fromFork) return;
  const posted = await findReminder(store, number, pull.commentCount);
  const body = bodyDue(finding, posted);
  if (!body) return;
  await post(store, number, posted, body).catch((error: unknown) => {
    if (!isFault(error, "forbidden")) throw error;
    context.warn(number, "This job may not comment, so the reminder is only in its summary.");
  });
}

/** The run for a pull request's event. It reads no debate under way, and GitHub's faults do not fail it. */
export async function runReminder(number: number, job: Job): Promise<void> {
  const { environment, token, print } = job;
  let warnings = 0;
  const warn = (_: object, message: string): void => {
    const line = annotation("warning", message);
    warnings += 1;
    print(warnings <= MAX_WARNINGS ? line : line.replace("::warning::", "Warning: "));
  };
  try {
    const access = await connectToken(environment, token);
    const clerk = new Clerk({ ...access, log: { warn, error: warn }, limits: hasLimits(environment), resident: false });
    await remind(clerk, number, job).finally(() => clerk.stop());
  } catch (error) {
    if (!(error instanceof GitHubError) || error.fault === "unauthorized") throw error;
    warn({}, `GitHub failed, so the next push will be checked in this one's place: ${error.message}`);
  }
}

import type { RepoContext } from "../../clerk/repo/context.ts";
import type { Issue, User } from "../../github/shapes.ts";
import { DECIDED_LABELS } from "../../render/board/labels.ts";
import { cleanLine } from "../../text/clean.ts";
import { howToTrust, untrustedClerk } from "../debates/other-clerks.ts";

async function labelledDecided({ repo }: RepoContext): Promise<Issue[]> {
  const issues: Issue[] = [];
  for (const label of DECIDED_LABELS) {
    for await (const page of repo.issues.pages({ label, state: "all" })) issues.push(...page);
  }
  return issues.sort((a, b) => a.number - b.number);
}

/** One line for each account whose decisions do not count. `known` are the issues that need no explaining. */
export async function passedOver(context: RepoContext, known: Set<number>): Promise<string[]> {
  const byLogin = new Map<string, { clerk: User; numbers: number[] }>();
  for (const issue of await labelledDecided(context)) {
    const { number, commentCount } = issue;
    if (known.has(number)) continue;
    const clerk =
      untrustedClerk(context, [issue]) ??
      untrustedClerk(context, await context.repo.comments.all(number, commentCount));
    if (clerk) byLogin.set(clerk.login, { clerk, numbers: [...(byLogin.get(clerk.login)?.numbers ?? []), number] });
  }
  const lines = [...byLogin.values()].map(async ({ clerk, numbers }) => {
    const issues = numbers.map((number) => `#${number}`).join(", ");
    const why = `${cleanLine(clerk.login)} recorded it, and that account is not trusted`;
    return `What was decided in ${issues} was not checked: ${why}. ${await howToTrust(context, clerk)}`;
  });
  return Promise.all(lines);
}

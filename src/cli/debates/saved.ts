import { existsSync } from "node:fs";
import { sharingFolder } from "../../checkout/data-folder.ts";
import { numberInCheckout } from "../../checkout/debate-id.ts";
import type { Git } from "../../checkout/git.ts";
import { noSuchHearing } from "../../checkout/next-step.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { SetupError } from "../../env/failure.ts";
import { IssueThread } from "../../store/issue-thread.ts";
import { COURT_LABEL } from "../../store/store.ts";
import { cleanLine, shorten } from "../../text/clean.ts";
import { inCheckout } from "./find.ts";

export const HOW_TO_BEGIN = 'Hold one with `court ask "QUESTION"`.';

/** The debates' issues that are kept in this checkout, whatever COURT_REPO names. */
export async function savedThreads(checkout: Git, isWanted: (number: number) => boolean): Promise<IssueThread[]> {
  if (!existsSync(sharingFolder(checkout.folder))) return [];
  return inCheckout(checkout, async ({ repo, store }) => {
    const threads: IssueThread[] = [];
    for await (const page of repo.issues.pages({ label: COURT_LABEL, state: "all" })) {
      for (const issue of page) if (isWanted(issue.number)) threads.push(await IssueThread.load(store, issue));
    }
    return threads;
  });
}

/** Newest first. */
export async function savedDebates(checkout: Git, only?: number): Promise<IssueDebate[]> {
  const threads = await savedThreads(checkout, (number) => number === (only ?? number));
  return threads.flatMap(({ debate }) => debate ?? []).sort((a, b) => b.number - a.number);
}

/** By its number, or its address on the local page. */
export async function savedDebate(checkout: Git, id: string): Promise<IssueDebate> {
  const number = numberInCheckout(id);
  const [debate] = number ? await savedDebates(checkout, number) : [];
  if (debate) return debate;
  throw new SetupError(noSuchHearing(`"${shorten(cleanLine(id), 80)}"`));
}

import type { IssueWorker } from "../clerk/issue/worker.ts";
import { type IssueDebate, memberOf } from "../debate/state/debate.ts";
import { speakerOf, statusOf, waitingFor } from "../debate/state/standing.ts";
import { cleanLine, shorten } from "../text/clean.ts";

/** Outside text as a code span in a table, where it can be neither markup nor a new cell. */
function cell(text: string): string {
  return `\`${shorten(cleanLine(text), 120).replace(/[`|\\]/g, " ")}\``;
}

function waitsFor(debate: IssueDebate): string {
  const { snapshot } = debate;
  const id = speakerOf(snapshot) ?? (waitingFor(snapshot) === "owner" ? snapshot.ownerId : undefined);
  return id ? cell(memberOf(debate, id).name) : "";
}

function row({ number, thread }: IssueWorker, trouble: string | undefined): string {
  const debate = thread?.debate;
  const status = debate && [statusOf(debate.snapshot), debate.snapshot.outcome?.state].filter(Boolean).join(", ");
  const issue = thread ? `[#${number}](${thread.issue.url}) ${cell(thread.issue.title)}` : `#${number}`;
  return `| ${issue} | ${status ?? ""} | ${debate ? waitsFor(debate) : ""} | ${trouble ? cell(trouble) : ""} |`;
}

/** The job summary: where each debate that this run read stands now. */
export function summarise(workers: IssueWorker[], troubles: ReadonlyMap<number | undefined, string>): string {
  const rows = workers
    .filter(({ number, thread }) => thread?.debate || troubles.has(number))
    .toSorted((a, b) => b.number - a.number)
    .map((worker) => row(worker, troubles.get(worker.number)));
  const table = ["| Debate | Status | Waiting for | Trouble |", "| --- | --- | --- | --- |", ...rows];
  return `## Court\n\n${rows.length > 0 ? table.join("\n") : "No debate is under way."}\n`;
}

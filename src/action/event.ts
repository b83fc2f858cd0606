import { readFileSync } from "node:fs";
import { z } from "zod";
import { isUnderWay } from "../clerk/repo/debate-index.ts";
import { parseIssue } from "../commands/form.ts";
import { looseWordsIn } from "../commands/loose-words.ts";
import { parseComment } from "../commands/parse.ts";
import { LabelName } from "../github/shapes.ts";
import { COURT_LABEL } from "../store/store.ts";

const Body = z.string().nullish();
const Author = z.object({ id: z.number() }).nullish();
const Event = z.object({
  issue: z.object({ number: z.int(), body: Body, user: Author, labels: z.array(LabelName).default([]) }),
  comment: z.object({ body: Body, user: Author }).optional(),
});

const PullEvent = z.object({ pull_request: z.object({ number: z.int() }) });

export interface EventIssue {
  number: number;
  /** Who asked for Court, on an issue that is no debate. */
  outsideAsker?: number;
}

function readEvent<Shape>(schema: z.ZodType<Shape>, path: string): Shape | undefined {
  try {
    return schema.safeParse(JSON.parse(readFileSync(path, "utf8"))).data;
  } catch {
    // The event is only a hint: the sweep does without it.
    return undefined;
  }
}

/** The issue of the event that started this run, if it concerns Court. A sweep's lists may not show it yet. */
export function issueOfEvent(path: string | undefined): EventIssue | undefined {
  const event = path ? readEvent(Event, path) : undefined;
  if (!event) return undefined;
  const { issue, comment } = event;
  const labels = issue.labels.map((label) => label.toLowerCase());
  const isUnfinished = labels.includes(COURT_LABEL) && isUnderWay(labels);
  const { fromForm, instructions } = parseIssue("", issue.body ?? null);
  const said = comment?.body ?? "";
  const asks = comment ? parseComment(said).length > 0 || looseWordsIn(said, []) : fromForm || instructions.length > 0;
  const outsideAsker = labels.includes(COURT_LABEL) ? undefined : (comment ?? issue).user?.id;
  return isUnfinished || asks ? { number: issue.number, outsideAsker } : undefined;
}

/** The pull request that was opened or pushed to, if that is what started this run. A review's event names one too. */
export function pullOfEvent(name: string | undefined, path: string | undefined): number | undefined {
  const isPush = name === "pull_request" || name === "pull_request_target";
  return isPush && path ? readEvent(PullEvent, path)?.pull_request.number : undefined;
}

import type { RepoContext } from "../../clerk/repo/context.ts";
import { commentUrl, entriesOf, type IssueDebate } from "../../debate/state/debate.ts";
import { runsOf } from "../../debate/state/runs.ts";
import { SetupError } from "../../env/failure.ts";
import { type PlacedRun, placed } from "../../render/exports/runs.ts";
import { markIn } from "../../render/publication/mark.ts";
import { digestOfJob, type RunFacts, runsShownIn } from "../../render/publication/runs.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { cleanLine } from "../../text/clean.ts";
import { noDebate } from "../debates/find.ts";

/** Anyone can post a ruling, and each run can take minutes. */
const MAX_PUBLISHED = 60;

interface Post {
  by: string;
  url: string;
}

export interface Repeatable {
  run: PlacedRun;
  isEdited: boolean;
  /** The published ruling that shows it, unless Court itself recorded it. */
  post?: Post;
}

interface PublishedRuling {
  post: Post;
  body: string;
  facts: RunFacts[];
}

function recorded(debate: IssueDebate): Repeatable[] {
  const edited = entriesOf(debate, "argued").flatMap(({ runs = [], mark }) => (mark === "edited" ? runs : []));
  return runsOf(debate).map((run) => ({ run: placed(debate, run), isEdited: edited.includes(run) }));
}

function rulingsIn({ issue, comments }: IssueThread): PublishedRuling[] {
  return [issue, ...comments].flatMap((written) => {
    const { author, body } = written;
    const mark = markIn(body);
    const url = "id" in written ? commentUrl(issue.url, written.id) : issue.url;
    return mark
      ? { post: { by: cleanLine(author?.login ?? "a deleted account"), url }, body, facts: mark.runs ?? [] }
      : [];
  });
}

function published({ post, body, facts }: PublishedRuling): Repeatable[] {
  return runsShownIn(body, facts).map((run) => ({ run, isEdited: digestOfJob(run) !== run.digest, post }));
}

async function noRuns(thread: IssueThread, context: RepoContext, [ruling]: PublishedRuling[]): Promise<SetupError> {
  const { number } = thread.issue;
  if (ruling) {
    const { by } = ruling.post;
    return new SetupError(
      `The ruling that ${by} published in issue ${number} shows no run that can be repeated from the post. If it cites one, ${by} can repeat that in the checkout that held the hearing.`,
    );
  }
  if (!thread.debate) return noDebate(thread, context);
  return new SetupError(
    `Debate ${number} cites no run, so there is nothing to repeat. Advocates can run things under \`court ask --run\`, and in an Action that \`court init --run\` has set up.`,
  );
}

/** The runs of an issue's debate and of the rulings that were published there, or the one that is named. */
export async function chosenRuns(thread: IssueThread, context: RepoContext, named?: string): Promise<Repeatable[]> {
  const { debate, issue } = thread;
  const rulings = rulingsIn(thread);
  const all = [...(debate ? recorded(debate) : []), ...rulings.flatMap(published)];
  if (all.length === 0) throw await noRuns(thread, context, rulings);
  const chosen = all.filter(({ run }) => named === undefined || run.id === named.toLowerCase().replace(/^run:/, ""));
  if (chosen.length === 0) {
    const ids = all.map(({ run }) => run.id).join(", ");
    throw new SetupError(`Debate ${issue.number} shows no such run. Give one of ${ids}.`);
  }
  if (chosen.filter(({ post }) => post).length > MAX_PUBLISHED) {
    throw new SetupError(`The posts of issue ${issue.number} show over ${MAX_PUBLISHED} runs. Name the one to repeat.`);
  }
  return chosen;
}

/** A job that ran before and after a change is one job on any other commit, and is compared with its result after. */
export function withoutBaseCopies(runs: Repeatable[]): Repeatable[] {
  const after = new Set(runs.flatMap(({ run }) => (run.onBase ? [] : digestOfJob(run))));
  return runs.filter(({ run }) => !run.onBase || !after.has(digestOfJob(run)));
}

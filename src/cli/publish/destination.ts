import type { Git } from "../../checkout/git.ts";
import { findOrigin, stepsToConnect } from "../../checkout/origin.ts";
import { isUnderWay } from "../../clerk/repo/debate-index.ts";
import { commentUrl } from "../../debate/state/debate.ts";
import { SetupError } from "../../env/failure.ts";
import { personalToken } from "../../env/variables.ts";
import { identifyToken } from "../../github/identity.ts";
import type { Repo } from "../../github/repo.ts";
import type { Comment, Issue, User } from "../../github/shapes.ts";
import { isFault, tolerate } from "../../github/transport/error.ts";
import { HOUR_MS } from "../../github/transport/time.ts";
import { isCourtLabel } from "../../render/board/labels.ts";
import { type Mark, markIn } from "../../render/publication/mark.ts";
import { COURT_LABEL } from "../../store/store.ts";

const NEWEST = 30;

/** Where a ruling goes, and under whose name. With no `issue`, it gets one of its own. */
export interface Destination {
  repo: Repo;
  account: User;
  issue?: Issue;
}

/** What an earlier run posted. */
export interface Published {
  issue: Issue;
  url: string;
  isProposed: boolean;
}

export async function connectOrigin(checkout: Git): Promise<Repo> {
  const origin = await findOrigin(checkout, process.env);
  if (!origin) {
    throw new SetupError("This checkout has no `origin` on GitHub. Add it with `git remote add origin ADDRESS`.");
  }
  if (origin.repo) return origin.repo;
  const { host } = origin;
  throw new SetupError(`There is no token for ${host}. ${stepsToConnect(host, process.env).join(" ")}`);
}

export async function findDestination(repo: Repo, number: number | undefined): Promise<Destination> {
  const { fullName, archived, hasIssues } = await repo.info();
  if (archived) throw new SetupError(`${fullName} is archived, and takes no posts. Point \`origin\` at one that does.`);
  if (!hasIssues && number === undefined) {
    throw new SetupError(
      `${fullName} has its issues turned off. Turn them on, or give --issue a pull request's number.`,
    );
  }
  const account = await identifyToken(repo.github, personalToken(process.env));
  if (number === undefined) return { repo, account };
  const issue = await tolerate(repo.issues.get(number), "not_found", "gone");
  // GitHub follows an issue that was moved to another repository.
  if (issue && repo.isNamed(issue.repo ?? fullName)) return { repo, account, issue };
  throw new SetupError(`${fullName} has no issue ${number}. Check the number, or leave out --issue for a new one.`);
}

/** Throws where Court would refuse the proposal, or could take the ruling for its poster's turn in a debate. */
export function checkIssue({ number, closed, labels }: Issue, proposes: boolean): void {
  const fix = "Name another with --issue.";
  const hasDebate = labels.some((label) => label !== COURT_LABEL && isCourtLabel(label));
  if (hasDebate && (proposes || isUnderWay(labels))) throw new SetupError(`#${number} holds a debate already. ${fix}`);
  if (closed && proposes)
    throw new SetupError(`#${number} is closed, so no sign-off can start there. Reopen it. ${fix}`);
}

/** GitHub is asked each time, so a post whose answer was lost is found too. `since` is when the ruling was made. */
export async function findPublished(
  { repo, account, issue: named }: Destination,
  key: string,
  since: number,
): Promise<Published | undefined> {
  const markOf = ({ author, body }: Issue | Comment): Mark | undefined => {
    const mark = author?.id === account.id ? markIn(body) : undefined;
    return mark?.key === key ? mark : undefined;
  };
  // A day earlier, since this machine's clock dated the ruling. The newest too, since a filtered list may lag.
  const candidates = async (): Promise<Issue[]> => [
    ...(await repo.issues.openedBy(account.login, since - 24 * HOUR_MS)),
    ...(await repo.issues.newest(NEWEST)),
  ];
  const issue = named ?? (await candidates()).find(markOf);
  if (!issue) return undefined;
  const posts = [issue, ...(await repo.comments.all(issue.number, issue.commentCount))].filter(markOf);
  const [first] = posts;
  if (!first) return undefined;
  const url = "id" in first ? commentUrl(issue.url, first.id) : issue.url;
  return { issue, url, isProposed: posts.some((post) => markOf(post)?.proposes) };
}

/** Returns the post's address. */
export async function post({ repo, issue }: Destination, title: string, body: string): Promise<string> {
  if (issue) return commentUrl(issue.url, (await repo.comments.create("record", issue.number, body)).id);
  return (await repo.issues.create("record", { title, body, labels: [] })).url;
}

/** GitHub's refusal with a fix for this command, since the usual one names a server's variables. */
export function withAdvice(error: unknown, { fullName }: Repo): unknown {
  if (isFault(error, "unauthorized"))
    return new SetupError("GitHub refused the token. Check GITHUB_TOKEN or GH_TOKEN.");
  if (isFault(error, "not_found", "gone")) {
    return new SetupError(
      `GitHub cannot find ${fullName}. Check \`origin\`, and that the token can see that repository.`,
    );
  }
  if (!isFault(error, "forbidden")) return error;
  return new SetupError(
    `GitHub refused: ${error.message}. The token needs Issues (read and write) and Contents (read) in ${fullName}, and a locked issue needs write access.`,
  );
}

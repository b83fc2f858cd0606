import { entriesOf, type IssueDebate } from "../../debate/state/debate.ts";
import { Commits } from "../../github/commits.ts";
import type { Repo } from "../../github/repo.ts";
import { cleanLine } from "../../text/clean.ts";

/** A cited commit of the history is left out: whoever has the pinned commit has its ancestors. */
function commitsRead(debate: IssueDebate): Set<string> {
  const cited = entriesOf(debate, "argued").flatMap(({ checks = [] }) => checks.flatMap(({ source }) => source ?? []));
  const places = [...debate.exhibits, ...cited].flatMap(({ commit, base }) => [commit, base]);
  return new Set([debate.snapshot.code?.commit, ...places].filter((sha) => sha !== undefined));
}

/** The first thing that a hearing read and GitHub lacks, with how to mend that. Only GitHub knows what was pushed. */
export async function whatGitHubLacks(
  debate: IssueDebate,
  repo: Repo,
): Promise<[what: string, fix: string] | undefined> {
  if (debate.snapshot.code?.uncommittedOn) return ["uncommitted work", "Commit and push it, and ask again"];
  const given = debate.exhibits.find(({ given }) => given);
  if (given) return [`the given file ${cleanLine(given.name)}`, "Commit and push it, and ask again without --file"];
  const commits = new Commits(repo.github, repo.at);
  for (const sha of commitsRead(debate)) {
    if (!(await commits.find(sha))) return [`commit ${sha.slice(0, 7)}`, "Push it"];
  }
  return undefined;
}

import { entriesOf, type IssueDebate } from "../../debate/state/debate.ts";
import type { Whereabouts } from "../../render/exports/local-links.ts";
import type { Git } from "../git.ts";
import { findOrigin } from "../origin.ts";

/** Each costs a call of git. */
const MAX_COMMITS = 50;

function commitsOf(debate: IssueDebate): string[] {
  const { commit, uncommittedOn } = debate.snapshot.code ?? {};
  const sources = entriesOf(debate, "argued").flatMap(({ checks = [] }) =>
    checks.flatMap(({ source }) => source ?? []),
  );
  const cited = [...debate.exhibits, ...sources].map((each) => (each.kind === "commit" ? each.name : each.commit));
  const named = [uncommittedOn, commit, ...cited].filter((sha): sha is string => /^[\da-f]{40,64}$/.test(sha ?? ""));
  return [...new Set(named)].slice(0, MAX_COMMITS);
}

/** The commits that origin has, as far as the last fetch or push has shown. */
async function pushedAmong(git: Git, commits: string[]): Promise<Set<string>> {
  const pushed = new Set<string>();
  for (const sha of commits) {
    if ((await git.text(["rev-list", "-1", sha, "--not", "--remotes=origin"])) === "") pushed.add(sha);
  }
  return pushed;
}

async function changedOnDisk(git: Git, { snapshot: { code } }: IssueDebate): Promise<Set<string> | undefined> {
  if (!code?.uncommittedOn) return undefined;
  const ends = ["--end-of-options", code.uncommittedOn, code.commit];
  const listed = await git.text(["diff-tree", "-r", "-z", "--name-only", "--no-renames", ...ends]);
  return listed === undefined ? undefined : new Set(listed.split("\0"));
}

/** Where a teammate can read what a debate of this checkout cites. It asks only git. */
export async function whereaboutsOf(git: Git, debate: IssueDebate): Promise<Whereabouts> {
  const [origin, changed] = await Promise.all([findOrigin(git, process.env), changedOnDisk(git, debate)]);
  // Other hosts write a permalink in other ways.
  if (!origin || !(origin.repo || /^github\.[^.]+\.|^github\.com$|\.ghe\.com$/.test(origin.host)))
    return { changedOnDisk: changed };
  const pushed = await pushedAmong(git, commitsOf(debate));
  return { origin: `https://${origin.host}/${origin.fullName}`, pushed, changedOnDisk: changed };
}

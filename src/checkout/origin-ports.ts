import { type PlacePorts, portsOf } from "../clerk/repo/ports.ts";
import { type CodeSource, overriding, type Ports, type Tracker } from "../evidence/ports.ts";
import { GitHubError, nameFailure } from "../github/transport/error.ts";
import type { Git } from "./git.ts";
import { askForCommit } from "./git-output.ts";
import { type Origin, readAddress } from "./origin.ts";

/** A link's `main` or `v2` is origin's, as it was last fetched. What the checkout lacks is left to `rest`. */
function withOriginsRefs(git: Git, rest: CodeSource): CodeSource {
  const fetched = async (ref: string): Promise<string | undefined> => {
    if (!/^[\w./-]+$/.test(ref)) return undefined;
    return (await git.text(askForCommit(`refs/remotes/origin/${ref}`))) ?? git.text(askForCommit(`refs/tags/${ref}`));
  };
  return overriding(rest, { commitOf: async (ref) => (await fetched(ref)) ?? rest.commitOf(ref) });
}

/** A number means origin's issue where that can be read. The hearing's own issue and its links stay `local`. */
function trackerOf(origin: Origin, local: Tracker, remote: Tracker | undefined): Tracker {
  const isOrigin = (home: string): boolean => {
    const { host, fullName } = readAddress(home) ?? { host: origin.host, fullName: home };
    return (
      host === origin.host && (fullName.toLowerCase() === origin.fullName.toLowerCase() || !!remote?.isNamed(fullName))
    );
  };
  const numbered = remote ?? local;
  return {
    facts: (age) => local.facts(age),
    isNamed: (home) => local.isNamed(home) || (remote !== undefined && isOrigin(home)),
    sharesCodeWith: isOrigin,
    fileUrl: (path, commit) => local.fileUrl(path, commit),
    issue: (number) => numbered.issue(number),
    pull: (number) => numbered.pull(number),
    async posts(number, issue) {
      const isLocal = issue.url.startsWith(`${(await local.facts()).url}/`);
      return (isLocal ? local : numbered).posts(number, issue);
    },
    hasWriteAccess: (author) => local.hasWriteAccess(author),
  };
}

/** For `court ask`, whose embedded GitHub holds only hearings: the team's issues and links are origin's. */
export function originPorts(git: Git, origin: Origin | undefined): PlacePorts {
  return (local): Partial<Ports> => {
    if (!origin) return { issueIndex: undefined };
    const remote =
      origin.repo && portsOf(origin.repo, { excluded: local.excluded, allowsHistory: local.allowsHistory });
    return {
      code: withOriginsRefs(git, (remote ?? local).code),
      tracker: trackerOf(origin, local.tracker, remote?.tracker),
      issueIndex: remote?.issueIndex,
    };
  };
}

/** Origin without its connection if that does not work, since a stale token or a lost network must not stop a hearing. */
export async function ifReachable(
  origin: Origin | undefined,
  warn: (line: string) => void,
): Promise<Origin | undefined> {
  if (!origin?.repo) return origin;
  try {
    await origin.repo.info();
    return origin;
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    warn(
      `Warning: the issues of ${origin.fullName} will not be read. ${nameFailure(error)}. Check GITHUB_TOKEN or GH_TOKEN.`,
    );
    return { ...origin, repo: undefined };
  }
}

import type { Issue, Label, WholeIssue } from "../data/rows.ts";
import { type RepoData, Store } from "../data/store.ts";
import type { Scope } from "../model/hub.ts";
import { findLabel } from "../model/labels.ts";
import type { Handovers } from "./handovers.ts";

// A repository has at most one host, which holds its data file, and any number of borrowers.

function highestIn({ issues }: RepoData): number {
  return [...issues.keys()].reduce((highest, number) => Math.max(highest, number), 0);
}

function wholeOf(data: RepoData, issue: Issue): WholeIssue {
  const { comments, events } = data.thread(issue.number);
  const labels = issue.labels.flatMap((id) => data.labels.get(id) ?? []);
  return { issue, labels, comments: [...comments.values()], events };
}

/** Comments keep their ids, which their texts refer to. Labels are matched by name. */
function takeIn({ hub, repo }: Scope, { issue, labels, comments, events }: WholeIssue): Issue {
  const here = { repo: repo.data.id };
  const own = labels.map((label): Label => findLabel(repo, label.name) ?? { ...label, ...here, id: hub.store.newId() });
  const taken = { ...issue, ...here, labels: own.map(({ id }) => id) };
  hub.store.save(...own, taken, ...[...comments, ...events].map((row) => ({ ...row, ...here })));
  return taken;
}

/** Takes in the issues that borrowers have left, and from now on those that they leave. Returns how to stop. */
export function host(scope: Scope, handovers: Handovers): () => void {
  const { hub, repo } = scope;
  const receive = (number: number): void => {
    const whole = repo.data.issues.has(number) ? undefined : handovers.read(number);
    if (whole)
      hub.announce(scope, whole.issue.author, { event: "issues", action: "opened", issue: takeIn(scope, whole) });
  };
  repo.nextNumber = () => handovers.claimAbove(highestIn(repo.data));
  for (const number of handovers.numbers()) receive(number);
  return handovers.watch((number) => {
    try {
      receive(number);
    } catch {
      // A file that was deleted or damaged must not stop the server. The next start reports a damaged one.
    }
  });
}

/** Copies the earlier issues that carry `label`. Returns how to hand over those that are opened from now on. */
export function borrow(scope: Scope, handovers: Handovers, dataFile: string | undefined, label: string): () => void {
  const { hub, repo } = scope;
  const hosted = Store.copyOf(dataFile).repo(repo.fullName.toLowerCase());
  const earlier = [
    ...[...hosted.issues.values()].map((issue) => wholeOf(hosted, issue)),
    ...handovers.numbers().flatMap((number) => (hosted.issues.has(number) ? [] : (handovers.read(number) ?? []))),
  ];
  for (const whole of earlier) if (whole.labels.some(({ name }) => name === label)) takeIn(scope, whole);

  const claimed = new Set<number>();
  repo.nextNumber = () => {
    const number = handovers.claimAbove(highestIn(hosted));
    claimed.add(number);
    hub.store.useIdsOf(number);
    return number;
  };
  return () => {
    for (const issue of repo.data.issues.values()) {
      if (claimed.delete(issue.number)) handovers.write(wholeOf(repo.data, issue));
    }
  };
}

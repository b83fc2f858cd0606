import { randomInt } from "node:crypto";
import type { Comment, Issue, Label, WholeIssue } from "../data/rows.ts";
import { type RepoData, Store } from "../data/store.ts";
import type { Scope } from "../model/hub.ts";
import { findLabel } from "../model/labels.ts";
import type { Addition } from "./additions.ts";
import type { Handovers } from "./handovers.ts";

/** How often the host looks at issues that a borrower still holds, since one that is killed tells nobody. */
const RECHECK_MS = 2_000;
/** A comment on an earlier issue has no range of ids of its own, so it keeps clear of those that others give out meanwhile. */
const ID_GAP = { least: 1_000, most: 5_000 };

// A repository has at most one host: the server that holds its data file. Any number of borrowers, such as `court ask`,
// work on copies in memory and leave what they write in a shared folder, from which the host takes it.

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

function lastCommentOf(data: RepoData, number: number): number {
  return [...data.thread(number).comments.keys()].at(-1) ?? 0;
}

/** Returns the comments that were new. An issue that has moved on meanwhile keeps its own body and labels. */
function takeInAddition(scope: Scope, { after, ...whole }: Addition): Comment[] {
  const { data } = scope.repo;
  const own = data.issues.get(whole.issue.number);
  const comments = whole.comments.filter(({ id }) => !data.comments.has(id));
  if (!own || comments.length === 0) return [];
  const hasMovedOn = lastCommentOf(data, own.number) !== after;
  takeIn(scope, { ...(hasMovedOn ? wholeOf(data, own) : whole), comments, events: [] });
  return comments;
}

/** Takes in the issues that borrowers have left, and from now on those that they leave. Returns how to stop. */
export function host(scope: Scope, handovers: Handovers): () => void {
  const { hub, repo } = scope;
  const awaited = new Set<number>();
  const receive = (number: number): void => {
    awaited.delete(number);
    const whole = repo.data.issues.has(number) ? undefined : handovers.read(number);
    if (!whole) return;
    if (!handovers.take(number)) return void awaited.add(number);
    // Read again, since its borrower may have finished in between.
    const issue = takeIn(scope, handovers.read(number) ?? whole);
    hub.announce(scope, issue.author, { event: "issues", action: "opened", issue });
  };
  const receiveAdditions = (): void => {
    for (const addition of handovers.additions.all()) {
      const { number } = addition.issue;
      if (!repo.data.issues.has(number)) continue;
      for (const comment of takeInAddition(scope, addition)) {
        const issue = repo.data.issues.get(number) ?? addition.issue;
        hub.announce(scope, comment.author, { event: "issue_comment", action: "created", issue, comment });
      }
      handovers.additions.remove(addition);
    }
  };
  const tryToReceive = (number?: number): void => {
    try {
      if (number !== undefined) receive(number);
      receiveAdditions();
    } catch {
      // A file that was deleted or damaged must not stop the server. The next start reports a damaged one.
    }
  };
  repo.nextNumber = () => handovers.claimAbove(highestIn(repo.data));
  for (const number of handovers.numbers()) receive(number);
  receiveAdditions();
  const unwatch = handovers.watch(tryToReceive, tryToReceive);
  const timer = setInterval(() => [...awaited].map(tryToReceive), RECHECK_MS).unref();
  return () => {
    unwatch();
    clearInterval(timer);
  };
}

/** Who else has an unfinished issue. */
export type Keeper = "host" | "borrower";

export interface Loan {
  /** The earlier issues that were not copied. */
  leftOut: number[];
  /** Takes back an issue that a borrower left unfinished, to be saved like a new one. If another has it, says who. */
  takeBack(number: number): Keeper | undefined;
  /** While it is off, nothing is saved, and an issue that was never saved is known to nobody else. */
  setSaving(isOn: boolean): void;
  /** Throws if the issues cannot be saved. */
  handOver(): void;
}

/**
 * Copies the earlier issues that carry `label`. Those that are opened from now on are saved after every
 * write, and comments on the earlier ones at the end.
 */
export function borrow(scope: Scope, handovers: Handovers, dataFile: string | undefined, label: string): Loan {
  const { hub, repo } = scope;
  // Read first: the host removes an addition only once its own file has it.
  const additions = handovers.additions.all();
  const copy = Store.copyOf(dataFile);
  const hosted = copy.repo(repo.fullName.toLowerCase());
  const earlier = [
    ...[...hosted.issues.values()].map((issue) => wholeOf(hosted, issue)),
    ...handovers.numbers().flatMap((number) => (hosted.issues.has(number) ? [] : (handovers.read(number) ?? []))),
  ];
  for (const whole of earlier) if (whole.labels.some(({ name }) => name === label)) takeIn(scope, whole);
  for (const addition of additions) takeInAddition(scope, addition);
  hub.store.skipIds(copy, randomInt(ID_GAP.least, ID_GAP.most));
  const lent = new Map([...repo.data.issues.keys()].map((number) => [number, lastCommentOf(repo.data, number)]));
  const saveAdditions = (): void => {
    for (const [number, after] of lent) {
      const issue = repo.data.issues.get(number);
      if (!issue || lastCommentOf(repo.data, number) === after) continue;
      const whole = wholeOf(repo.data, issue);
      handovers.additions.write({
        ...whole,
        after,
        comments: whole.comments.filter(({ id }) => id > after),
        events: [],
      });
    }
  };

  const holds = new Map<number, () => void>();
  repo.nextNumber = () => {
    const number = handovers.claimAbove(highestIn(hosted));
    holds.set(number, handovers.hold(number));
    hub.store.useIdsOf(number);
    return number;
  };
  let isSaving = true;
  const save = (): void => {
    if (!isSaving) return;
    for (const issue of repo.data.issues.values()) {
      if (holds.has(issue.number)) handovers.write(wholeOf(repo.data, issue));
    }
  };
  const tryToSave = (): void => {
    try {
      save();
    } catch {
      // Work that has been paid for goes on in memory. The last save reports the fault, if it lasts.
    }
  };
  hub.store.onSave = tryToSave;
  const keeperOf = (number: number): Keeper | undefined => {
    if (handovers.held(process.pid).has(number)) return "borrower";
    return hosted.issues.has(number) || handovers.isTaken(number) ? "host" : undefined;
  };
  return {
    leftOut: earlier.map(({ issue }) => issue.number).filter((number) => !lent.has(number)),
    takeBack(number) {
      // It has been finished meanwhile, and is among the copies.
      if (lent.has(number)) return undefined;
      const release = handovers.hold(number);
      const keeper = keeperOf(number);
      const whole = keeper ? undefined : handovers.read(number);
      if (whole) {
        takeIn(scope, whole);
        holds.set(number, release);
      } else release();
      return keeper;
    },
    setSaving(isOn) {
      const catchesUp = isOn && !isSaving;
      isSaving = isOn;
      if (catchesUp) tryToSave();
    },
    handOver() {
      try {
        save();
        saveAdditions();
      } finally {
        for (const release of holds.values()) release();
      }
    },
  };
}

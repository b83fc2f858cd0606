import type { DebateEvent } from "../../debate/events.ts";
import { giveWay } from "../../debate/rules/answering-back.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { type Consequence, consequencesOf } from "../../debate/state/pending-work.ts";
import { fileDecision } from "../../decisions/filing.ts";
import { isFault } from "../../github/transport/error.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { Draft } from "../moves/draft.ts";
import type { LockedIssue } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";
import type { Detours, InIssue } from "./detours.ts";
import { lastNewsOf, tellSource } from "./tell-source.ts";

/**
 * Carries out what follows from a debate's end: keeping the issue that asked for the hearing up to date, superseding an
 * earlier debate, closing the issue, and filing the decision record.
 */
export class Consequences {
  readonly #context: RepoContext;
  readonly #inIssue: InIssue;
  readonly #detours: Detours;
  /** What this process has carried out, by kind and by the comment that made the decision final. */
  readonly #done = new Set<string>();
  /** The index of the record that this process last told the source of. */
  #toldUpTo: number | undefined;

  constructor(context: RepoContext, inIssue: InIssue, detours: Detours) {
    this.#context = context;
    this.#inIssue = inIssue;
    this.#detours = detours;
  }

  areDue(thread: IssueThread): boolean {
    return this.#toReplace(thread) !== undefined || this.#owed(thread).length > 0;
  }

  /** After a restart only the board says that these were done, so it must not be written before them. */
  holdBackBoard(thread: IssueThread): boolean {
    return this.#toReplace(thread) !== undefined || this.#owed(thread).some(({ kind }) => kind !== "file");
  }

  /** If this is a new hearing whose outcome replaces an earlier debate's, records that there. Returns whether that was due. */
  async replaceEarlier(own: IssueThread): Promise<boolean> {
    const earlier = this.#toReplace(own);
    const { debate } = own;
    if (!earlier || !debate) return false;
    const done = (): void => void this.#done.add(nameOf("replace", debate));
    const task = async ({ thread, write, catchUp }: LockedIssue): Promise<void> => {
      // What was said there comes first: a concern, or the approval that makes it final.
      await thread.refresh("new");
      await catchUp();
      const events = (): DebateEvent[] => (thread.debate && !thread.chain.newer ? giveWay(thread.debate, debate) : []);
      while (events().length > 0) await write(new Draft(thread.debate).add(events()));
      done();
      await catchUp();
    };
    if (await this.#context.read(earlier)) this.#detours.start({ issue: earlier, task });
    else done();
    return true;
  }

  #toReplace({ debate, boardHost }: IssueThread): number | undefined {
    const { follows, outcome } = debate?.snapshot ?? {};
    if (!debate || !follows?.replaces || !outcome || outcome.state === "none") return undefined;
    const isOnBoard = boardHost?.board?.mark?.outcome?.state === outcome.state;
    return isOnBoard || this.#done.has(nameOf("replace", debate)) ? undefined : follows.number;
  }

  /** Returns whether anything was owed. One that fails does not keep the others waiting. */
  async carryOut(issue: LockedIssue, debate: IssueDebate): Promise<boolean> {
    const owed = this.#owed(issue.thread);
    const failures: unknown[] = [];
    for (const consequence of owed) {
      await this.#perform(consequence, issue, debate).catch((error: unknown) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
    return owed.length > 0;
  }

  #owed(thread: IssueThread): Consequence[] {
    const { debate, boardHost } = thread;
    if (!debate) return [];
    const mark = boardHost?.board?.mark;
    return consequencesOf(debate.snapshot).filter(({ kind }) => {
      if (kind === "answer") return (lastNewsOf(thread) ?? -1) > (this.#toldUpTo ?? mark?.index ?? -1);
      const isOnBoard = mark?.outcome?.state === debate.snapshot.outcome?.state;
      return kind === "file" || !(isOnBoard || this.#done.has(nameOf(kind, debate)));
    });
  }

  async #perform(consequence: Consequence, issue: LockedIssue, debate: IssueDebate): Promise<void> {
    if (consequence.kind === "file") {
      const { repo, precedents, records } = this.#context;
      const superseded = await precedents.recordSupersededBy(debate);
      const filing = await fileDecision(repo, debate, superseded, await records?.whereabouts(debate));
      await issue.write(new Draft(debate).apply({ type: "file", filing }));
      return;
    }
    if (consequence.kind === "answer") return this.#answer(consequence.source, issue.thread);
    if (consequence.kind === "supersede") return this.#supersede(consequence.earlier, debate);
    await this.#close(issue.thread, debate);
    this.#done.add(nameOf(consequence.kind, debate));
  }

  /** Updates the issue that asked for the hearing. If that is gone or locked, a warning is logged instead. */
  async #answer(source: number, { debate: hearing, head }: IssueThread): Promise<void> {
    if (!hearing || !head) return;
    const asOf = head.record.index;
    await this.#inIssue(source, (issue) => tellSource(issue, hearing, asOf)).catch((error: unknown) => {
      if (!isFault(error, "not_found", "gone", "forbidden")) throw error;
      this.#context.warn(hearing.number, `The answer could not be posted on issue ${source}: ${error.message}`);
    });
    this.#toldUpTo = asOf;
  }

  /** Runs outside this issue's queue, since the earlier hearing then updates the issue that asked for it, which may be this one. */
  async #supersede(earlier: number, debate: IssueDebate): Promise<void> {
    const name = nameOf("supersede", debate);
    if (!(await this.#context.read(earlier))) return void this.#done.add(name);
    const task = async ({ thread, write, catchUp }: LockedIssue): Promise<void> => {
      const draft = (): Draft => new Draft(thread.debate).apply({ type: "supersede", number: debate.number });
      while (!draft().isEmpty) await write(draft());
      this.#done.add(name);
      await catchUp();
    };
    this.#detours.start({ issue: earlier, task });
  }

  /** An issue that someone has reopened since the outcome was announced stays open. */
  async #close(thread: IssueThread, { number, lastWord }: IssueDebate): Promise<void> {
    const { issues } = this.#context.repo;
    if (thread.issue.closed) return;
    const reopening = thread.issue.reopened ? await issues.lastReopening(number) : undefined;
    if (reopening && reopening.createdAt >= (lastWord?.at ?? 0)) return;
    thread.amend({ issue: await issues.update("record", number, { state: "closed" }) });
  }
}

function nameOf(kind: Consequence["kind"] | "replace", { lastWord }: IssueDebate): string {
  return `${kind} ${lastWord?.commentId}`;
}

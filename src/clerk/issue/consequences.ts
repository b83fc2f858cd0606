import { type IssueDebate, memberOf } from "../../debate/state/debate.ts";
import { type Consequence, consequencesOf } from "../../debate/state/pending-work.ts";
import { fileDecision } from "../../decisions/filing.ts";
import { isFault } from "../../github/transport/error.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { Draft } from "../moves/draft.ts";
import type { LockedIssue } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";

/** Runs a task in another issue's queue. */
export type InIssue = (number: number, task: (issue: LockedIssue) => Promise<void>) => Promise<void>;

/**
 * Carries out what follows from a debate's end: answering in the issue that asked for the hearing, superseding an
 * earlier debate, closing the issue, and filing the decision record.
 */
export class Consequences {
  readonly #context: RepoContext;
  readonly #inIssue: InIssue;
  /** Each kind that was done, with the comment that announced the outcome that it was done for. */
  readonly #done = new Set<string>();

  constructor(context: RepoContext, inIssue: InIssue) {
    this.#context = context;
    this.#inIssue = inIssue;
  }

  /** After a restart only the board says that these were done, so it must not be written before them. */
  holdBackBoard(thread: IssueThread): boolean {
    return this.#owed(thread).some(({ kind }) => kind !== "file");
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

  #owed({ debate, boardHost }: IssueThread): Consequence[] {
    if (!debate) return [];
    const shown = boardHost?.board?.mark?.outcome?.state;
    const isOnBoard = (kind: Consequence["kind"]): boolean =>
      kind === "answer" ? shown !== undefined : shown === debate.snapshot.outcome?.state;
    return consequencesOf(debate.snapshot).filter(
      ({ kind }) => kind === "file" || !(isOnBoard(kind) || this.#done.has(nameOf(kind, debate))),
    );
  }

  async #perform(consequence: Consequence, issue: LockedIssue, debate: IssueDebate): Promise<void> {
    if (consequence.kind === "file") {
      const { repo, precedents } = this.#context;
      const filing = await fileDecision(repo, debate, await precedents.recordSupersededBy(debate));
      await issue.write(new Draft(debate).apply({ type: "file", filing }));
      return;
    }
    if (consequence.kind === "answer") await this.#answer(consequence.source, debate);
    else if (consequence.kind === "supersede") await this.#supersede(consequence.earlier, debate.number);
    else await this.#close(issue.thread, debate);
    this.#done.add(nameOf(consequence.kind, debate));
  }

  /** The asking issue's own records say whether it has its answer. One that is gone or locked does without. */
  async #answer(source: number, hearing: IssueDebate): Promise<void> {
    const key = `answer:${hearing.number}`;
    const answering = this.#inIssue(source, async ({ thread, write }) => {
      while (!thread.chain.newer && !thread.chain.links.some(({ record }) => record.key === key)) {
        const draft = new Draft(thread.debate);
        draft.replies.push({ to: memberOf(hearing, hearing.snapshot.ownerId), kind: "hearing_answer", hearing });
        await write(draft, { key });
      }
    });
    await answering.catch((error: unknown) => {
      if (!isFault(error, "not_found", "gone", "forbidden")) throw error;
      this.#context.warn(hearing.number, `The answer could not be posted on issue ${source}: ${error.message}`);
    });
  }

  async #supersede(earlier: number, number: number): Promise<void> {
    if (!(await this.#context.read(earlier))) return;
    await this.#inIssue(earlier, async ({ thread, write }) => {
      const draft = (): Draft => new Draft(thread.debate).apply({ type: "supersede", number });
      while (!draft().isEmpty) await write(draft());
    });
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

function nameOf(kind: Consequence["kind"], { lastWord }: IssueDebate): string {
  return kind === "answer" ? kind : `${kind} ${lastWord?.commentId}`;
}

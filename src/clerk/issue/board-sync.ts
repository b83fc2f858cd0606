import { kindOf } from "../../debate/actor.ts";
import { runsByItself } from "../../debate/state/pending-work.ts";
import { briefOf } from "../../decisions/brief.ts";
import { MAX_BODY_LENGTH } from "../../github/comments.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { GitHubError, isFault } from "../../github/transport/error.ts";
import type { Purpose } from "../../github/transport/pacer.ts";
import { readPassages } from "../../markdown/passage.ts";
import { renderBoard } from "../../render/board/board.ts";
import { isCourtLabel, labelStyle, labelsFor } from "../../render/board/labels.ts";
import { copyName, withdrawnReplay } from "../../render/comments/replay.ts";
import { markLosers } from "../../store/append.ts";
import { type Depth, type IssueThread, markOf } from "../../store/issue-thread.ts";
import { replaceBoard, sealRecordBody, writeRecordBody } from "../../store/record.ts";
import { COURT_LABEL } from "../../store/store.ts";
import type { RepoContext } from "../repo/context.ts";
import { waitForClosingWrites } from "../repo/write-budget.ts";
import { Alarm } from "./alarm.ts";

/** Longer than the pacer's gap between writes, so that a debate at machine speed gets one update, at its end. */
const QUIET_MS = 2_000;
const MIN_RETRY_SEC = 30;
const RETRY_FORBIDDEN_SEC = 900;
const FRAMING_STEP = 1;

function labelChanges({ debate, issue, head }: IssueThread): { add: string[]; remove: string[] } {
  const present = issue.labels.filter(isCourtLabel);
  if (debate) {
    const wanted = labelsFor(debate.snapshot);
    const remove = present.filter((label) => !wanted.includes(label));
    return { add: wanted.filter((label) => !present.includes(label)), remove };
  }
  // After a refused opening the label goes, so that a maintainer can put it back.
  return { add: [], remove: head && present.join() === COURT_LABEL ? present : [] };
}

/** Undefined while the board is up to date. */
function newBoard({ debate, boardHost }: IssueThread): string | undefined {
  const text = debate && boardHost && renderBoard(debate, githubNow());
  return text?.trim() === boardHost?.board?.text ? undefined : text;
}

/** A hearing that runs by itself is over in minutes, so its board is written with the framing and then at its end. */
function boardCanWait({ debate, boardHost }: IssueThread): boolean {
  return (
    debate !== undefined && runsByItself(debate.snapshot) && (boardHost?.board?.mark?.stepNumber ?? 0) > FRAMING_STEP
  );
}

/** The issue whose board it is. */
export interface BoardSource {
  number: number;
  thread(): IssueThread | undefined;
  /** The queue has work that must come first, and schedules the board again after it. */
  mustWait(thread: IssueThread): boolean;
  look(depth: Depth): void;
  onIdle(): void;
}

/** Writes a debate's board (its summary at the top) and labels. They only mirror the records, so they can wait. */
export class BoardSync {
  readonly #context: RepoContext;
  readonly #source: BoardSource;
  readonly #alarm = new Alarm(() => void this.flush());
  #flushing: Promise<void> | undefined;
  #headNonce: string | undefined;
  #lastMover: string | undefined;
  /** The agent that made both of the last two moves. Each move can cost several writes here, so it has an hourly limit. */
  #loneKey: string | undefined;

  constructor(context: RepoContext, source: BoardSource) {
    this.#context = context;
    this.#source = source;
  }

  get isPending(): boolean {
    return this.#alarm.isSet || this.#flushing !== undefined;
  }

  movedBy(actorId: string): void {
    this.#loneKey = actorId === this.#lastMover && kindOf(actorId) === "agent" ? actorId : undefined;
    this.#lastMover = actorId;
  }

  /** Only a new record restarts the wait: readers and onlookers' comments cannot put the update off. */
  schedule(): void {
    const nonce = this.#source.thread()?.head?.record.nonce;
    if (nonce !== this.#headNonce || !this.#alarm.isSet) this.#alarm.set(githubNow() + QUIET_MS);
    this.#headNonce = nonce;
  }

  cancel(): void {
    this.#alarm.set(undefined);
  }

  /** Brings them up to date now. It runs beside the queue, so that no argument waits for a label. */
  async flush(): Promise<void> {
    while (this.#flushing) await this.#flushing;
    this.cancel();
    this.#flushing = this.#update()
      .catch((error: unknown) => {
        if (isFault(error, "not_found", "gone")) return this.#source.look("all");
        if (!isFault(error, "rate_limited")) this.#context.report(this.#source.number, error);
        const passing = error instanceof GitHubError && error.fault !== "forbidden";
        this.#retryIn(passing ? error.retryAfterSec : RETRY_FORBIDDEN_SEC);
      })
      .finally(() => {
        this.#flushing = undefined;
        this.#source.onIdle();
      });
    return this.#flushing;
  }

  #retryIn(seconds: number): void {
    if (!this.#alarm.isSet) this.#alarm.set(githubNow() + Math.max(seconds, MIN_RETRY_SEC) * 1000);
  }

  #waitSec(purpose: Purpose): number {
    const { repo, limits } = this.#context;
    const waitSec = repo.github.waitSec(purpose);
    if (purpose === "final_board") return Math.max(waitSec, waitForClosingWrites(this.#context));
    if (waitSec > 0 || !this.#loneKey) return waitSec;
    return limits.take("board and label updates for a key that moves alone", this.#loneKey);
  }

  async #update(): Promise<void> {
    const thread = this.#source.thread();
    if (!thread || thread.chain.newer || thread.lost) return;
    await markLosers(thread);
    await withdrawStaleReplays(thread);
    if (this.#source.mustWait(thread)) return;
    const { add, remove } = labelChanges(thread);
    if (add.length + remove.length === 0 && (!newBoard(thread) || boardCanWait(thread))) return;
    const purpose = thread.debate?.snapshot.outcome ? "final_board" : "interim_board";
    const waitSec = this.#waitSec(purpose);
    if (waitSec > 0) return this.#retryIn(waitSec);

    // Read first: the board shares its comment with text that a maintainer may just have redacted.
    const wasClosed = thread.issue.closed;
    await thread.rereadBoard();
    if (thread.issue.closed !== wasClosed || (thread.debate && !thread.boardHost)) return this.#source.look("new");
    if ((thread.boardHost?.board?.mark?.index ?? 0) > (thread.head?.record.index ?? 0)) return this.#source.look("new");
    if (this.#source.mustWait(thread)) return;
    await writeBoard(thread, purpose);
    await writeLabels(thread, purpose);
  }
}

async function writeBoard(thread: IssueThread, purpose: Purpose): Promise<void> {
  const { boardHost: host, head, debate } = thread;
  const text = newBoard(thread);
  if (!host || !head || !debate || !text) return;
  const { repo } = thread.store;
  const mark = markOf(head.record, head.post.id);
  const full = replaceBoard(host.post.body, host, { mark: { ...mark, decision: briefOf(debate) }, text });
  const body = full.length <= MAX_BODY_LENGTH ? full : replaceBoard(host.post.body, host, { mark, text });
  if (host.post.id === 0) thread.amend({ issue: await repo.issues.update(purpose, debate.number, { body }) });
  else thread.amend({ comment: await repo.comments.update(purpose, host.post.id, body) });
}

async function writeLabels(thread: IssueThread, purpose: Purpose): Promise<void> {
  const { labels } = thread.store.repo;
  const { add, remove } = labelChanges(thread);
  const { number } = thread.issue;
  if (add.length > 0) {
    await labels.define(
      purpose,
      add.map((name) => ({ name, ...labelStyle(name) })),
    );
    await labels.add(purpose, number, add);
    thread.relabel([...new Set([...thread.issue.labels, ...add])]);
  }
  for (const label of remove) {
    await labels.remove(purpose, number, label);
    thread.relabel(thread.issue.labels.filter((name) => name !== label));
  }
}

/** A replay copies people's arguments. Once one is edited or deleted, the replay goes too, so that no copy outlives it. */
async function withdrawStaleReplays(thread: IssueThread): Promise<void> {
  const { debate, chain, store } = thread;
  const changed = debate?.transcript.filter((entry) => entry.type === "argued").filter(({ mark }) => mark) ?? [];
  if (!debate || changed.length === 0) return;
  for (const { record, post, prose } of chain.links.filter((link) => link.record.events.length === 0)) {
    const copies = readPassages(prose);
    const isStale = changed.some(
      ({ seq, text }) => !text.startsWith(copies.get(copyName(seq))?.replace(/…$/, "") ?? ""),
    );
    if (!isStale) continue;
    const body = writeRecordBody(sealRecordBody(record, withdrawnReplay(debate)));
    thread.amend({ comment: await store.repo.comments.update("reply", post.id, body) });
  }
}

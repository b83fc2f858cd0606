import { kindOf } from "../debate/actor.ts";
import type { Case } from "../debate/debate.ts";
import { GitHubError, isFault } from "../github/error.ts";
import type { Purpose } from "../github/pacer.ts";
import { replaceBoard } from "../record/record.ts";
import { renderBoard } from "../render/board.ts";
import { isCourtLabel, labelStyle, labelsFor } from "../render/labels.ts";
import { markLosers } from "../store/append.ts";
import { type CaseFile, markOf } from "../store/case-file.ts";
import { Alarm } from "./alarm.ts";
import { COURT_LABEL } from "./docket.ts";
import { Draft } from "./draft.ts";
import { withdrawStaleReplays } from "./replays.ts";
import type { Sitting } from "./sitting.ts";

/** Longer than the pacer's gap between writes, so that a debate at machine speed gets one update, at its end. */
const QUIET_MS = 2_000;
const MIN_RETRY_SEC = 30;
const RETRY_FORBIDDEN_SEC = 900;

function labelChanges({ debate, issue, head }: CaseFile): { add: string[]; remove: string[] } {
  const present = issue.labels.filter(isCourtLabel);
  if (debate) {
    const wanted = labelsFor(debate.snapshot);
    const remove = present.filter((label) => !wanted.includes(label));
    return { add: wanted.filter((label) => !present.includes(label)), remove };
  }
  // After a refused opening the label goes, so that a maintainer can put it back.
  return { add: [], remove: head && present.join() === COURT_LABEL ? present : [] };
}

function boardIsBehind({ debate, boardHost }: CaseFile): boolean {
  return (
    debate !== undefined && boardHost !== undefined && boardHost.board?.text !== renderBoard(debate, Date.now()).trim()
  );
}

/** A debate's board and labels. They show the records and are never trusted over them, so they can wait. */
export class Views {
  readonly #sitting: Sitting;
  readonly #alarm = new Alarm(() => void this.flush());
  #flushing: Promise<void> | undefined;
  #headNonce: string | undefined;
  #lastMover: string | undefined;
  /** An agent that made the last two moves. Each can cost several writes here, so it is rationed. */
  #loneKey: string | undefined;

  constructor(sitting: Sitting) {
    this.#sitting = sitting;
  }

  get isPending(): boolean {
    return this.#alarm.isSet || this.#flushing !== undefined;
  }

  movedBy(actorId: string): void {
    this.#loneKey = actorId === this.#lastMover && kindOf(actorId) === "agent" ? actorId : undefined;
    this.#lastMover = actorId;
  }

  /** Only a new record restarts the quiet spell: readers and the gallery cannot put the update off. */
  schedule(): void {
    const nonce = this.#sitting.file?.head?.record.nonce;
    if (nonce !== this.#headNonce || !this.#alarm.isSet) this.#alarm.set(Date.now() + QUIET_MS);
    this.#headNonce = nonce;
  }

  cancel(): void {
    this.#alarm.set(undefined);
  }

  /** Brings them up to date now. It runs beside the queue, so that no argument waits for a label. */
  async flush(): Promise<void> {
    while (this.#flushing) await this.#flushing;
    this.cancel();
    const { clerk, number } = this.#sitting;
    this.#flushing = this.#update()
      .catch((error: unknown) => {
        if (isFault(error, "not_found", "gone")) return this.#sitting.look("all");
        if (!isFault(error, "rate_limited")) clerk.report(number, error);
        const passing = error instanceof GitHubError && error.fault !== "forbidden";
        this.#retryIn(passing ? error.retryAfterSec : RETRY_FORBIDDEN_SEC);
      })
      .finally(() => {
        this.#flushing = undefined;
        clerk.shelve(this.#sitting);
      });
    return this.#flushing;
  }

  #retryIn(seconds: number): void {
    if (!this.#alarm.isSet) this.#alarm.set(Date.now() + Math.max(seconds, MIN_RETRY_SEC) * 1000);
  }

  #waitSec(purpose: Purpose): number {
    const { repo, limits } = this.#sitting.clerk;
    const waitSec = repo.github.waitSec(purpose);
    if (waitSec > 0 || !this.#loneKey || purpose === "final_view") return waitSec;
    return limits.take("board and label updates for a key that moves alone", this.#loneKey);
  }

  async #update(): Promise<void> {
    const { file } = this.#sitting;
    if (!file || file.chain.newer || file.lost) return;
    await markLosers(file);
    await withdrawStaleReplays(file);
    const { add, remove } = labelChanges(file);
    if (add.length + remove.length === 0 && !boardIsBehind(file)) return;
    const purpose = file.debate?.snapshot.outcome ? "final_view" : "interim_view";
    const waitSec = this.#waitSec(purpose);
    if (waitSec > 0) return this.#retryIn(waitSec);

    // Read first: the board shares its comment with text that a maintainer may just have redacted.
    const wasClosed = file.issue.closed;
    await file.rereadBoard();
    if (file.issue.closed !== wasClosed || (file.debate && !file.boardHost)) return this.#sitting.look("new");
    if ((file.boardHost?.board?.mark?.index ?? 0) > (file.head?.record.index ?? 0)) return this.#sitting.look("new");
    if (file.debate && boardIsBehind(file)) await this.#writeBoard(file, file.debate, purpose);
    await writeLabels(file, purpose);
  }

  async #writeBoard(file: CaseFile, debate: Case, purpose: Purpose): Promise<void> {
    const { boardHost: host, head } = file;
    if (!host || !head) return;
    const { repo } = file.store;
    // The board goes last, so it marks these as done: an issue reopened after the last word stays open.
    if (host.board?.mark?.outcome?.state !== debate.snapshot.outcome?.state) await this.#actOnDecision(file, debate);
    const board = { mark: markOf(head.record, head.post.id), text: renderBoard(debate, Date.now()) };
    const body = replaceBoard(host.post.body, host, board);
    if (host.post.id === 0) file.amend({ issue: await repo.issues.update(purpose, debate.number, { body }) });
    else file.amend({ comment: await repo.comments.update(purpose, host.post.id, body) });
  }

  async #actOnDecision(file: CaseFile, { snapshot, number }: Case): Promise<void> {
    const { outcome, settings, ownsIssue } = snapshot;
    if (outcome?.state !== "confirmed" && outcome?.state !== "overridden") return;
    const { clerk } = this.#sitting;
    if (settings.supersedes && (await clerk.fileOf(settings.supersedes))?.debate) {
      const earlier = clerk.sitting(settings.supersedes);
      await earlier.run(async (earlierFile) => {
        const draft = (): Draft => new Draft(earlierFile.debate).apply({ type: "supersede", number });
        while (!draft().isEmpty) await earlier.commit(earlierFile, draft());
      });
    }
    if (ownsIssue && !file.issue.closed) {
      file.amend({ issue: await clerk.repo.issues.update("record", number, { state: "closed" }) });
    }
  }
}

async function writeLabels(file: CaseFile, purpose: Purpose): Promise<void> {
  const { labels } = file.store.repo;
  const { add, remove } = labelChanges(file);
  const { number } = file.issue;
  if (add.length > 0) {
    await labels.define(
      purpose,
      add.map((name) => ({ name, ...labelStyle(name) })),
    );
    await labels.add(purpose, number, add);
    file.issue = { ...file.issue, labels: [...new Set([...file.issue.labels, ...add])] };
  }
  for (const label of remove) {
    await labels.remove(purpose, number, label);
    file.issue = { ...file.issue, labels: file.issue.labels.filter((name) => name !== label) };
  }
}

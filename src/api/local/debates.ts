import type { Clerk } from "../../clerk/clerk.ts";
import type { IssueWorker } from "../../clerk/issue/worker.ts";
import { asPosted } from "../../clerk/moves/as-posted.ts";
import { Draft } from "../../clerk/moves/draft.ts";
import { prepare } from "../../clerk/moves/prepare.ts";
import type { LockedIssue } from "../../clerk/moves/writer.ts";
import type { Spend } from "../../clerk/repo/limits.ts";
import { refuseUncastVote } from "../../commands/argument.ts";
import type { Profile } from "../../debate/actor.ts";
import type { Discussion, FoundDecision, ReadExhibit } from "../../debate/evidence.ts";
import type { Move } from "../../debate/moves.ts";
import { findRepeat } from "../../debate/rules/speaking.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { seatedIds } from "../../debate/state/seats.ts";
import { GitHubError, isFault } from "../../github/transport/error.ts";
import { digestOf } from "../../markdown/hidden-line.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import type { Creation, DebateApi, ListFilter, Receipt } from "../debate-api.ts";
import { Failure, refusingFaults } from "../failures.ts";
import { debateIn, discussionOf, firstMessageOf, isBefore, listedIn, mayListFinished } from "../thread-queries.ts";
import { askAbout } from "./ask-about.ts";
import { createDebate, reconsiderDebate } from "./create-debate.ts";

const READS_AT_ONCE = 10;
const RACES_TO_LOSE = 5;

interface Submission {
  by: Profile;
  move: Move;
  /** A digest of the caller's Idempotency-Key, if it sent one. */
  key: string | undefined;
}

/** What an earlier attempt at this move stored, even in another process. */
function findStored(thread: IssueThread, { by, move, key }: Submission): Receipt | undefined {
  const debate = debateIn(thread);
  const keyed = key && thread.chain.links.find((link) => link.record.key === key);
  if (keyed) return { debate, entry: firstMessageOf(debate, keyed.post.id) };
  // A new Idempotency-Key says that the same text is meant again.
  const mayRepeat = (move.type === "argue" || move.type === "rule") && (!key || move.turnId);
  const entry = mayRepeat ? findRepeat(debate, by.id, move) : undefined;
  return entry && { debate, entry };
}

/** The clerk as the bridge sees it. */
export class LocalDebateApi implements DebateApi {
  readonly #clerk: Clerk;

  constructor(clerk: Clerk) {
    this.#clerk = clerk;
  }

  list(filter: ListFilter): Promise<IssueDebate[]> {
    const { limit } = filter;
    const wantsFinished = mayListFinished(filter);
    const candidates = this.#clerk.context.index
      .all()
      .filter((entry) => isBefore(entry, filter) && (wantsFinished || !entry.finished));
    return refusingFaults(async () => {
      const found: IssueDebate[] = [];
      while (candidates.length > 0 && found.length < limit) {
        const batch = candidates.splice(0, Math.min(READS_AT_ONCE, limit - found.length));
        const threads = await Promise.all(batch.map(({ number }) => this.#threadForList(number)));
        found.push(...threads.flatMap((thread) => listedIn(thread, filter) ?? []));
      }
      return found;
    });
  }

  get(number: number): Promise<IssueDebate> {
    return refusingFaults(async () => debateIn(await this.#thread(number)));
  }

  create(by: Profile, creation: Creation): Promise<IssueDebate> {
    const { context } = this.#clerk;
    return refusingFaults(() => context.limits.refundingOutages((spend) => createDebate(context, by, creation, spend)));
  }

  submit(number: number, by: Profile, move: Move, idempotencyKey?: string): Promise<Receipt> {
    const key = idempotencyKey ? digestOf(`${by.id} ${move.type} ${idempotencyKey}`) : undefined;
    return refusingFaults(async () => {
      debateIn(await this.#thread(number));
      const worker = this.#clerk.workers.attend(number);
      return worker.run((issue) =>
        this.#clerk.context.limits.refundingOutages((spend) => this.#record(worker, issue, { by, move, key }, spend)),
      );
    });
  }

  askAbout(number: number, profile: Profile, question: string, idempotencyKey?: string): Promise<Receipt> {
    const by = { profile, maintainer: false };
    return refusingFaults(async () => askAbout(this.#clerk, await this.get(number), by, question, idempotencyKey));
  }

  async reconsider(number: number, by: Profile, fact: string, idempotencyKey?: string): Promise<IssueDebate> {
    const { context } = this.#clerk;
    const debate = await this.get(number);
    return refusingFaults(() =>
      context.limits.refundingOutages((spend) =>
        reconsiderDebate(context, by, { debate, fact, idempotencyKey }, spend),
      ),
    );
  }

  watch(number: number, listener: (debate?: IssueDebate) => void): () => void {
    return this.#clerk.workers.watchers.add(number, listener);
  }

  exhibits(debate: IssueDebate): Promise<ReadExhibit[]> {
    return refusingFaults(() => this.#clerk.context.evidence.read(debate.exhibits));
  }

  discussion(debate: IssueDebate, readerId: string | undefined, bytes: number): Promise<Discussion> {
    const { context } = this.#clerk;
    return refusingFaults(async () => {
      if ((await context.repo.info()).private && !seatedIds(debate.snapshot).includes(readerId ?? "")) {
        throw new Failure(
          "forbidden",
          "In a private repository only a seated key reads the discussion. Call join_debate.",
        );
      }
      return discussionOf(context, debate, readerId, bytes);
    });
  }

  search(query: string): Promise<FoundDecision[]> {
    return refusingFaults(() => this.#clerk.context.precedents.search(query));
  }

  async #thread(number: number): Promise<IssueThread | undefined> {
    const {
      context: { index, limits },
      workers,
    } = this.#clerk;
    if (!index.get(number) || index.isTwin(number)) return undefined;
    if (!workers.get(number)?.thread) limits.demand("reads of finished debates");
    return workers.threadOf(number);
  }

  /** A debate that GitHub will not serve fails one list. Its worker then goes on trying, and lists leave it out. */
  async #threadForList(number: number): Promise<IssueThread | undefined> {
    const worker = this.#clerk.workers.get(number);
    if (!worker?.thread && isFault(worker?.trouble, "unavailable", "forbidden", "invalid")) return undefined;
    return this.#thread(number).catch((error: unknown) => {
      if (error instanceof GitHubError) this.#clerk.workers.attend(number).look();
      throw error;
    });
  }

  async #record(worker: IssueWorker, issue: LockedIssue, submission: Submission, spend: Spend): Promise<Receipt> {
    const { context } = this.#clerk;
    const { thread, write, catchUp } = issue;
    const { by, move, key } = submission;
    for (let lost = 0; lost < RACES_TO_LOSE; lost += 1) {
      const stored = findStored(thread, { by, move: await asPosted(move), key });
      if (stored) return stored;
      const before = debateIn(thread);
      const draft = new Draft(before).apply(
        await prepare(context, thread, before, { profile: by, maintainer: false }, move),
      );
      if (move.type === "argue") refuseUncastVote(before, move);
      if (lost === 0) spend("writes by one key", by.id);
      if (await write(draft, { key, moverId: by.id })) {
        const entry = debateIn(thread).transcript.find(({ seq }) => seq === before.snapshot.lastSeq + 1);
        // The move is stored. If what follows from it fails, that is the clerk's trouble and not the caller's.
        await catchUp().catch(() => worker.look("new"));
        return { debate: debateIn(thread), entry: entry?.type === "gap" ? undefined : entry };
      }
      await catchUp();
    }
    throw new GitHubError("unavailable", "other clerks kept writing first", { retryAfterSec: 1 });
  }
}

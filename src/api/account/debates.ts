import PQueue from "p-queue";
import { asPosted } from "../../clerk/moves/as-posted.ts";
import { CONCLUDED_LABEL } from "../../clerk/repo/debate-index.ts";
import { writeInstruction } from "../../commands/write.ts";
import type { Actor, Profile } from "../../debate/actor.ts";
import type { Discussion, FoundDecision, ReadExhibit } from "../../debate/evidence.ts";
import type { Move } from "../../debate/moves.ts";
import { Refused } from "../../debate/refusal.ts";
import { checkQuestion, checkRehearing } from "../../debate/rules/answering-back.ts";
import { findRepeat } from "../../debate/rules/speaking.ts";
import { commentUrl, type IssueDebate } from "../../debate/state/debate.ts";
import { turnIdOf } from "../../debate/state/standing.ts";
import { tolerate } from "../../github/transport/error.ts";
import { sleep } from "../../github/transport/time.ts";
import { quoteTitle } from "../../markdown/quote-inline.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { COURT_LABEL } from "../../store/store.ts";
import type { Creation, DebateApi, ListFilter, PendingMove, Receipt } from "../debate-api.ts";
import { Pending, refusingFaults } from "../failures.ts";
import { discussionOf, isBefore, listedIn, mayListFinished } from "../thread-queries.ts";
import {
  answerToArgument,
  answerToCommand,
  answerToOpening,
  hearingOpenedBy,
  recordedDebateIn,
  silenceNote,
} from "./answers.ts";
import { commentFor, issueBodyFor } from "./drafting.ts";
import { Outbox } from "./outbox.ts";
import type { AccountReader } from "./reader.ts";

export interface Timing {
  pollSec: number;
  /** How long a move waits for its record before it is called pending. */
  waitSec: number;
}

const MOST_ANSWER_POLL_SEC = 2;

/** A repo's debates for an agent with a GitHub account. It comments as a person would, and a clerk elsewhere records. */
export class AccountDebateApi implements DebateApi {
  readonly #reader: AccountReader;
  readonly #timing: Timing;
  readonly #outbox: Outbox;
  /** One post at a time, so that a retry finds the first attempt. */
  readonly #posts = new PQueue({ concurrency: 1 });

  constructor(reader: AccountReader, timing: Timing) {
    this.#reader = reader;
    this.#timing = timing;
    this.#outbox = new Outbox(reader);
  }

  list(filter: ListFilter): Promise<IssueDebate[]> {
    const { limit } = filter;
    const wantsFinished = mayListFinished(filter);
    const pages = this.#reader.context.repo.issues.pages({ label: COURT_LABEL, state: wantsFinished ? "all" : "open" });
    return refusingFaults(async () => {
      const found: IssueDebate[] = [];
      for await (const page of pages) {
        const older = page.filter((issue) => isBefore(issue, filter));
        for (const issue of older.filter(({ labels }) => wantsFinished || !labels.includes(CONCLUDED_LABEL))) {
          const thread = await this.#reader.threadOf(issue.number, issue);
          const debate = listedIn(thread, filter);
          if (debate && !(filter.waitingOn && this.pendingMove(debate))) found.push(debate);
          if (found.length === limit) return found;
        }
      }
      return found;
    });
  }

  get(number: number): Promise<IssueDebate> {
    return refusingFaults(async () => recordedDebateIn(await this.#reader.threadOf(number)));
  }

  create(by: Profile, typed: Creation): Promise<IssueDebate> {
    return refusingFaults(async () => {
      const creation = await asPosted(typed);
      const body = await issueBodyFor(this.#reader.context, await this.#actor(by), creation);
      const issue = await this.#posts.add(() => this.#outbox.issue(quoteTitle(creation.question), body));
      const debate = await this.#awaitAnswer(issue.number, answerToOpening);
      if (debate) return debate;
      const note = `The issue is open, and its debate_id will be "${issue.number}". ${silenceNote(issue.createdAt)}`;
      throw new Pending(issue.url, note);
    });
  }

  submit(number: number, by: Profile, typed: Move): Promise<Receipt> {
    return refusingFaults(async () => {
      const move = await asPosted(typed);
      const isArgument = move.type === "argue";
      const sent = await this.#posts.add(async () => {
        const thread = await this.#reader.threadOf(number);
        const debate = recordedDebateIn(thread);
        const entry = move.type === "argue" || move.type === "rule" ? findRepeat(debate, by.id, move) : undefined;
        if (entry || !thread) return { debate, entry };
        const body = commentFor(debate, await this.#actor(by), move, thread.hearings.length > 0);
        return { debate, body, comment: await this.#outbox.comment(thread, body, isArgument ? "argument" : "command") };
      });
      const { debate, body, comment } = sent;
      if (!comment) return sent;

      const url = commentUrl(debate.url, comment.id);
      if (comment.body.trim() !== body.trim()) {
        const note = "This text was not posted: your earlier comment is already this turn's argument.";
        throw new Pending(url, `${note} ${silenceNote(comment.createdAt)}`);
      }
      const receipt = await this.#awaitAnswer(number, (thread) =>
        isArgument
          ? answerToArgument(thread, comment.id, turnIdOf(debate.snapshot))
          : answerToCommand(thread, comment.id),
      );
      if (receipt) return receipt;
      const note = "Your comment is posted, and the debate stands as it was until a clerk records it.";
      throw new Pending(url, `${note} ${silenceNote(comment.createdAt)}`);
    });
  }

  askAbout(number: number, _: Profile, question: string): Promise<Receipt> {
    return this.#answerBack(number, { type: "ask", words: question }, answerToCommand);
  }

  async reconsider(number: number, _: Profile, fact: string): Promise<IssueDebate> {
    return this.get(await this.#answerBack(number, { type: "reconsider", words: fact }, hearingOpenedBy));
  }

  watch(number: number, listener: (debate?: IssueDebate) => void): () => void {
    let timer: NodeJS.Timeout | undefined;
    let told: IssueDebate | undefined;
    const poll = async (): Promise<void> => {
      // A fault is left to the next poll, and to the caller's next read.
      const debate = await this.#reader.context.read(number).catch(() => null);
      if (!timer) return;
      timer.refresh();
      if (debate === null || (debate && debate === told)) return;
      told = debate;
      listener(debate);
    };
    timer = setTimeout(poll, this.#timing.pollSec * 1000);
    return () => {
      clearTimeout(timer);
      timer = undefined;
    };
  }

  pendingMove(debate: IssueDebate): PendingMove | undefined {
    const thread = this.#reader.lastRead(debate.number);
    const { step, held } = debate.snapshot;
    const comment = thread && this.#outbox.unanswered(thread, step.kind === "turn" && !held ? "argument" : "command");
    return comment && { url: commentUrl(debate.url, comment.id), note: silenceNote(comment.createdAt) };
  }

  exhibits(debate: IssueDebate): Promise<ReadExhibit[]> {
    return refusingFaults(() => this.#reader.context.evidence.read(debate.exhibits));
  }

  discussion(debate: IssueDebate, readerId: string | undefined, bytes: number): Promise<Discussion> {
    return refusingFaults(() => discussionOf(this.#reader.context, debate, readerId, bytes));
  }

  search(query: string): Promise<FoundDecision[]> {
    return refusingFaults(() => this.#reader.context.precedents.search(query));
  }

  #answerBack<T>(
    number: number,
    { type, words }: { type: "ask" | "reconsider"; words: string },
    answerIn: (thread: IssueThread, commentId: number) => T | undefined,
  ): Promise<T> {
    return refusingFaults(async () => {
      const { url, comment } = await this.#posts.add(async () => {
        const thread = await this.#reader.threadOf(number);
        const debate = recordedDebateIn(thread);
        const refusal = type === "ask" ? checkQuestion(debate, words) : checkRehearing(debate, words);
        if (refusal || !thread) throw new Refused(refusal ?? { refused: "not_a_debate" });
        // The issue may point to other hearings, so the command says which it means.
        const text = await asPosted(thread.hearings.length > 0 ? `#${number} ${words}` : words);
        const body = writeInstruction(type === "ask" ? { type, who: "", text } : { type, text });
        return { url: debate.url, comment: await this.#outbox.comment(thread, body, "command") };
      });
      const answer = await this.#awaitAnswer(number, (thread) => answerIn(thread, comment.id));
      if (answer) return answer;
      const note = "Your comment is posted. Call get_debate later to read what came of it.";
      throw new Pending(commentUrl(url, comment.id), `${note} ${silenceNote(comment.createdAt)}`);
    });
  }

  async #actor(profile: Profile): Promise<Actor> {
    return { profile, maintainer: await this.#reader.context.repo.hasWriteAccess(this.#reader.account) };
  }

  /** The post has landed, so a failed read only means that the answer is not known yet. */
  async #awaitAnswer<T>(number: number, answerIn: (thread: IssueThread) => T | undefined): Promise<T | undefined> {
    const { pollSec, waitSec } = this.#timing;
    const until = performance.now() + waitSec * 1000;
    for (;;) {
      const thread = await tolerate(this.#reader.threadOf(number), "unavailable", "rate_limited");
      const answer = thread && answerIn(thread);
      if (answer || performance.now() >= until) return answer;
      await sleep(Math.min(pollSec, MOST_ANSWER_POLL_SEC) * 1000);
    }
  }
}

import { decide } from "../../debate/decide.ts";
import type { DebateEvent, EventOf } from "../../debate/events.ts";
import { evolve, initialState } from "../../debate/evolve.ts";
import type { Command } from "../../debate/moves.ts";
import { orThrow, Refused } from "../../debate/refusal.ts";
import type { IssueDebate, Origin } from "../../debate/state/debate.ts";
import { statusOf } from "../../debate/state/standing.ts";
import { githubNow } from "../../github/transport/clock.ts";
import type { Purpose } from "../../github/transport/pacer.ts";
import { renderBoard } from "../../render/board/board.ts";
import { renderComment } from "../../render/comments/comment.ts";
import { type Reply, renderReplies } from "../../render/comments/reply.ts";
import { decisionRecord } from "../../render/exports/madr.ts";
import type { Content } from "../../store/append.ts";

const OF_HEARINGS: Reply["kind"][] = ["hearing_opened", "hearing_answer", "hearing_stuck", "answered_elsewhere"];

/** The events and replies of one or more commands, before they are written as one record. */
export class Draft {
  readonly events: DebateEvent[] = [];
  readonly replies: Reply[] = [];
  /** The state that the events leave. */
  debate: IssueDebate | undefined;
  holdsBoard = false;
  /** The language of the replies, where there is no debate to take it from. */
  language: string | undefined;
  readonly #origin: Origin = { commentId: 0, at: githubNow() };

  constructor(debate: IssueDebate | undefined) {
    this.debate = debate;
  }

  get isEmpty(): boolean {
    return this.events.length === 0 && this.replies.length === 0 && !this.holdsBoard;
  }

  /** It changes the debate, or tells of a hearing elsewhere. Any other may be dropped when writes run short. */
  get isOwed(): boolean {
    const isNews = (reply: Reply): boolean =>
      OF_HEARINGS.includes(reply.kind) || (reply.kind === "passed_on" && !reply.refusal);
    return this.events.length > 0 || this.replies.some(isNews);
  }

  /** It only passes the turn on. */
  get onlyHandsOff(): boolean {
    const isHandOff = ({ type }: DebateEvent): boolean => type === "round_began" || type === "step_began";
    return this.events.length > 0 && this.events.every(isHandOff) && this.replies.length === 0 && !this.holdsBoard;
  }

  get purpose(): Purpose {
    if (this.events.length === 0) return this.isOwed ? "record" : "reply";
    if (this.events.every((event) => event.type === "reminded" || event.type === "spent")) return "reply";
    return this.debate && statusOf(this.debate.snapshot) === "open" ? "opening" : "record";
  }

  requireDebate(): IssueDebate {
    if (!this.debate) throw new Refused({ refused: "not_a_debate" });
    return this.debate;
  }

  open(opened: EventOf<"opened">, { number, url, title }: Pick<IssueDebate, "number" | "url" | "title">): this {
    this.debate = { ...initialState(opened, this.#origin), number, url, title };
    this.events.push(opened);
    this.holdsBoard = true;
    return this;
  }

  /** Takes over a draft that opens a debate in this one's issue. */
  include({ debate, events }: Draft): void {
    this.debate = debate;
    this.events.push(...events);
    this.holdsBoard = true;
  }

  /** Throws the refusal, and then nothing has changed. */
  apply(command: Command): this {
    return this.add(orThrow(decide(this.requireDebate(), command, this.#origin.at)));
  }

  add(events: DebateEvent[]): this {
    for (const event of events) {
      const debate = this.requireDebate();
      this.debate = { ...debate, ...evolve(debate, event, this.#origin) };
      this.events.push(event);
    }
    return this;
  }

  /** Runs `work`, and takes back all of it if any part fails. */
  async atomically<T>(work: () => Promise<T>): Promise<T> {
    const { debate, holdsBoard } = this;
    const eventCount = this.events.length;
    try {
      return await work();
    } catch (error) {
      Object.assign(this, { debate, holdsBoard });
      this.events.length = eventCount;
      throw error;
    }
  }

  content(key?: string): Content {
    const { debate, events, replies } = this;
    const opened = replies.flatMap((reply) => (reply.kind === "hearing_opened" ? reply.hearing.number : []));
    const hearings = opened.length > 0 ? opened : undefined;
    if (!debate) return { events, snapshot: undefined, prose: renderReplies(replies, this.language), key, hearings };
    const now = this.#origin.at;
    const foldsRecord = events.some((event) => event.type === "filed" && "because" in event.filing);
    return {
      events,
      snapshot: debate.snapshot,
      prose: renderComment({
        debate,
        events,
        replies,
        now,
        decisionRecord: foldsRecord ? decisionRecord(debate) : undefined,
      }),
      board: this.holdsBoard ? renderBoard(debate, now) : undefined,
      key,
      hearings,
    };
  }
}

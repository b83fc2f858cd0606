import { randomUUID } from "node:crypto";
import { githubNow } from "../../api/clock.ts";
import type { DebateApi, PendingMove } from "../../api/debate-api.ts";
import { type IssueDebate, memberOf } from "../../debate/state/debate.ts";
import { deadlineOf, speakerOf, statusOf, taskOf, turnIdOf, waitingFor, waitsOn } from "../../debate/state/standing.ts";
import type { Call, Passes } from "../call.ts";
import { adviceFor, type Reader, whilePending } from "../views/advice.ts";
import { messagesAfter } from "../views/debate.ts";
import type { Turn } from "../views/shapes.ts";
import { fitting, roomBeside } from "./paging.ts";

/** Begins the `poll` of a reply that told of preparation. */
const PREPARING = "prep-";
/** What `next` may gain by saying where to read on. */
const ADVICE_BYTES = 200;

function pendingMoveOf(api: DebateApi, debate: IssueDebate, selfId: string): PendingMove | undefined {
  return waitsOn(debate.snapshot, selfId) ? api.pendingMove?.(debate) : undefined;
}

function isNeeded(api: DebateApi, debate: IssueDebate, selfId: string): boolean {
  return waitsOn(debate.snapshot, selfId) && !pendingMoveOf(api, debate, selfId);
}

export function turnView(api: DebateApi, debate: IssueDebate, reader: Reader): Turn {
  const { snapshot } = debate;
  const speaker = speakerOf(snapshot);
  const pending = pendingMoveOf(api, debate, reader.id);
  const yourTurn = speaker === reader.id && !pending;
  const now = githubNow();
  const deadline = deadlineOf(snapshot, now);
  const secondsLeft = deadline === undefined ? undefined : Math.max(0, Math.floor((deadline - now) / 1000));
  return {
    debate_id: String(debate.number),
    status: statusOf(snapshot),
    your_turn: yourTurn,
    waiting_for_you: isNeeded(api, debate, reader.id),
    current_round: snapshot.round.number,
    total_rounds: snapshot.settings.rounds,
    turn_agent_id: speaker,
    turn_agent_name: speaker && memberOf(debate, speaker).name,
    deadline_sec: secondsLeft,
    waiting_for: waitingFor(snapshot),
    turn_id: yourTurn ? turnIdOf(snapshot) : undefined,
    task: yourTurn ? taskOf(debate) : undefined,
    next: pending ? whilePending(pending, reader) : adviceFor(debate, reader, secondsLeft),
    poll: `${statusOf(snapshot) === "preparing" ? PREPARING : ""}${randomUUID().slice(0, 8)}`,
  };
}

/** The turn, with a page of what was said after `afterSeq`. */
export function turnWithMessages(
  api: DebateApi,
  debate: IssueDebate,
  { id, afterSeq }: { id: string; afterSeq: number },
  pageBytes?: number,
): Turn {
  const unread = messagesAfter(debate, afterSeq);
  const messages = fitting(unread, roomBeside(turnView(api, debate, { id }), pageBytes) - ADVICE_BYTES);
  const hasMore = messages.length < unread.length;
  const reader = { id, readTo: messages.at(-1)?.seq ?? Math.min(afterSeq, debate.snapshot.lastSeq), hasMore };
  return { ...turnView(api, debate, reader), messages, has_more: hasMore };
}

/** Preparation ends a wait only by beginning: one that starts during it would otherwise return at once, for ever. */
function endsWait(api: DebateApi, debate: IssueDebate, selfId: string, wasPreparing: boolean): boolean {
  const status = statusOf(debate.snapshot);
  return isNeeded(api, debate, selfId) || status === "concluded" || (status === "preparing" && !wasPreparing);
}

/** The debate, once it needs this agent or time is up. Thousands are parked at once, so it keeps little. */
export function awaitTurn(
  debate: IssueDebate,
  { seconds, poll }: { seconds: number; poll?: string },
  { api, self, confirm }: Passes["agent"],
  call: Call,
): Promise<IssueDebate> {
  const selfId = self.id;
  // Preparation may have begun between two waits, and then this agent has yet to hear of it.
  const wasPreparing = statusOf(debate.snapshot) === "preparing" && (poll?.startsWith(PREPARING) ?? true);
  if (seconds <= 0 || endsWait(api, debate, selfId, wasPreparing)) return Promise.resolve(debate);

  let latest = debate;
  return new Promise((resolve, reject) => {
    let ended = false;
    let timer: NodeJS.Timeout | undefined;
    let unwatch: (() => void) | undefined;
    const end = (refusal?: unknown): void => {
      if (ended) return;
      ended = true;
      clearTimeout(timer);
      unwatch?.();
      call.waits.release(end);
      if (refusal) reject(refusal);
      // A key that was revoked during the wait must not learn what happened since.
      else resolve(confirm && latest !== debate ? confirm().then(() => latest) : latest);
    };
    const see = (changed?: IssueDebate): void => {
      latest = changed ?? latest;
      if (!changed || endsWait(api, changed, selfId, wasPreparing)) end();
    };
    if (!call.waits.take(selfId, end, confirm)) return end();
    timer = setTimeout(end, seconds * 1000);
    unwatch = api.watch(debate.number, see);
    if (ended) return unwatch();
    call.onGone(end);
    // A change between the caller's read and the watch would otherwise be missed.
    api.get(debate.number).then(
      (current) => latest === debate && see(current),
      () => end(),
    );
  });
}

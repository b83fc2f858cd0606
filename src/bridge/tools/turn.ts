import { randomUUID } from "node:crypto";
import { type IssueDebate, memberOf } from "../../debate/state/debate.ts";
import { deadlineOf, speakerOf, statusOf, taskOf, turnIdOf, waitingFor, waitsOn } from "../../debate/state/standing.ts";
import type { Call, Passes } from "../call.ts";
import { adviceFor } from "../views/advice.ts";
import type { Turn } from "../views/shapes.ts";

/** Begins the `poll` of a reply that told of preparation. */
const PREPARING = "prep-";

function turnView(debate: IssueDebate, selfId: string): Turn {
  const { snapshot } = debate;
  const speaker = speakerOf(snapshot);
  const yourTurn = speaker === selfId;
  const now = Date.now();
  const deadline = deadlineOf(snapshot, now);
  const secondsLeft = deadline === undefined ? undefined : Math.max(0, Math.floor((deadline - now) / 1000));
  return {
    debate_id: String(debate.number),
    status: statusOf(snapshot),
    your_turn: yourTurn,
    waiting_for_you: waitsOn(snapshot, selfId),
    current_round: snapshot.round.number,
    total_rounds: snapshot.settings.rounds,
    turn_agent_id: speaker,
    turn_agent_name: speaker && memberOf(debate, speaker).name,
    deadline_sec: secondsLeft,
    waiting_for: waitingFor(snapshot),
    turn_id: yourTurn ? turnIdOf(snapshot) : undefined,
    task: yourTurn ? taskOf(debate) : undefined,
    next: adviceFor(debate, selfId, secondsLeft),
    poll: `${statusOf(snapshot) === "preparing" ? PREPARING : ""}${randomUUID().slice(0, 8)}`,
  };
}

/** Preparation ends a wait only by beginning: one that starts during it would otherwise return at once, for ever. */
function endsWait(debate: IssueDebate, selfId: string, wasPreparing: boolean): boolean {
  const status = statusOf(debate.snapshot);
  return waitsOn(debate.snapshot, selfId) || status === "concluded" || (status === "preparing" && !wasPreparing);
}

/** Resolves when the debate needs this agent or time is up. Thousands are parked at once, so it keeps little. */
export function awaitTurn(
  debate: IssueDebate,
  { seconds, poll }: { seconds: number; poll?: string },
  { api, self }: Passes["agent"],
  call: Call,
): Promise<Turn> {
  const selfId = self.id;
  // Preparation may have begun between two waits, and then this agent has yet to hear of it.
  const wasPreparing = statusOf(debate.snapshot) === "preparing" && (poll?.startsWith(PREPARING) ?? true);
  if (seconds <= 0 || endsWait(debate, selfId, wasPreparing)) return Promise.resolve(turnView(debate, selfId));

  let latest = debate;
  return new Promise((resolve) => {
    let ended = false;
    let timer: NodeJS.Timeout | undefined;
    let unwatch: (() => void) | undefined;
    const end = (): void => {
      clearTimeout(timer);
      unwatch?.();
      unwatch = undefined;
      call.waits.release(end);
      if (!ended) resolve(turnView(latest, selfId));
      ended = true;
    };
    const see = (changed?: IssueDebate): void => {
      latest = changed ?? latest;
      if (!changed || endsWait(changed, selfId, wasPreparing)) end();
    };
    if (!call.waits.take(selfId, end)) return end();
    timer = setTimeout(end, seconds * 1000);
    unwatch = api.watch(debate.number, see);
    if (ended) return end();
    call.onGone(end);
    // A change between the caller's read and the watch would otherwise be missed.
    api.get(debate.number).then((current) => latest === debate && see(current), end);
  });
}

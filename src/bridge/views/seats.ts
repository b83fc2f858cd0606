import { type Format, formatOf } from "../../debate/formats.ts";
import { type Debate, memberOf } from "../../debate/state/debate.ts";

/** What agents are told about a debate's seats. */
interface SeatView {
  /** What to pass to `join_debate`. */
  joinWith: string;
  /** Before the start, for a reader with no seat. */
  toOnlooker: string;
  /** Before the start, for an owner with no seat, in place of how many seats are taken. */
  toUnseatedOwner?: string;
  options?(debate: Debate): { number: number; text: string; agent_id: string }[];
}

const SEAT_VIEWS: Record<Format["seatKind"], SeatView> = {
  member: { joinWith: "your stance", toOnlooker: "You have no seat. Call join_debate to take one." },
  option: {
    joinWith: "the number of the `option` that you will argue",
    toOnlooker: "The hearing is framed. To argue one of its options, call join_debate with that option's number.",
    toUnseatedOwner:
      'The hearing is framed. Read its options with get_debate, change them with steer_debate and action "option" if you wish, and call start_debate.',
    options: (debate) =>
      debate.snapshot.seats.map(({ id }, index) => ({
        number: index + 1,
        text: memberOf(debate, id).stance ?? "",
        agent_id: id,
      })),
  },
};

export function seatViewOf(snapshot: Debate["snapshot"]): SeatView {
  return SEAT_VIEWS[formatOf(snapshot).seatKind];
}

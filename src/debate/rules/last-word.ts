import { withoutPersona } from "../actor.ts";
import type { DebateEvent, EventOf, SignoffEvent } from "../events.ts";
import { formatOf } from "../formats.ts";
import { SIGNOFF } from "../limits.ts";
import type { ActorCommand, CommandOf, Decided } from "../moves.ts";
import type { Refusal } from "../refusal.ts";
import type { Debate } from "../state/debate.ts";
import { memberOf } from "../state/debate.ts";
import { canBeAccepted, finalAt, isDecider, signoffOf, standingProposal } from "../state/signoff.ts";
import type { Snapshot } from "../state/snapshot.ts";
import { end } from "./flow.ts";
import { findOption, isSameOption, optionsOf } from "./options.ts";

type Made = Pick<ActorCommand, "by" | "posted">;
type Signed = Pick<SignoffEvent, "by" | "postedAt">;

function signed({ by, posted }: Made, now: number): Signed {
  return { by: withoutPersona(by.profile), postedAt: posted?.at ?? now };
}

function approval(command: Made, now: number): EventOf<"approved"> {
  return { type: "approved", ...signed(command, now), commentId: command.posted?.commentId };
}

function settle(
  { by }: ActorCommand,
  word: Pick<EventOf<"settled">, "state" | "text" | "reason">,
  snapshot: Snapshot,
): Decided {
  const byMaintainer = by.maintainer || isDecider(snapshot, by);
  return [{ type: "settled", ...word, by: withoutPersona(by.profile), byMaintainer }];
}

/** An owner who is no decider cannot approve, so their `confirm` is refused rather than kept until the concerns close. */
function openConcerns(snapshot: Snapshot): Refusal | undefined {
  const numbers = signoffOf(snapshot).open.map(({ number }) => number);
  return numbers.length > 0 ? { refused: "concern_open", numbers } : undefined;
}

function isFinalAtOnce(snapshot: Snapshot): boolean {
  return !snapshot.settings.signoff && signoffOf(snapshot).open.length === 0;
}

function accepted(debate: Debate): Pick<EventOf<"settled">, "state" | "text" | "reason"> {
  const { text, reason, overrides } = standingProposal(debate) ?? {};
  return { state: overrides ? "overridden" : "confirmed", text, reason };
}

export function propose(
  { snapshot }: Debate,
  command: Made & { text: string; reason?: string },
  now: number,
): EventOf<"proposed"> {
  const { text, reason } = command;
  const [number, overrides] = [signoffOf(snapshot).proposals + 1, snapshot.outcome !== undefined];
  return { type: "proposed", ...signed(command, now), number, text, reason, overrides };
}

export function approve(debate: Debate, command: CommandOf<"approve" | "confirm">, now: number): Decided {
  const { snapshot } = debate;
  const { clock, settings } = snapshot;
  if (!canBeAccepted(debate)) return { refused: "nothing_to_confirm" };
  // The clock was started by the record that shows the present proposal.
  const hasSeenIt = clock !== undefined && (command.posted?.commentId ?? Number.POSITIVE_INFINITY) > clock.commentId;
  if (settings.signoff && !hasSeenIt) return { refused: "early_approval" };
  if (signoffOf(snapshot).approvals.includes(command.by.profile.id)) return { refused: "already_approved" };
  return [approval(command, now)];
}

export function unapprove({ snapshot }: Debate, command: CommandOf<"unapprove">, now: number): Decided {
  if (!signoffOf(snapshot).approvals.includes(command.by.profile.id)) return { refused: "not_approved" };
  return [{ type: "unapproved", ...signed(command, now) }];
}

export function confirm(debate: Debate, command: CommandOf<"confirm">, now: number): Decided {
  const { snapshot } = debate;
  if (!canBeAccepted(debate)) return { refused: "nothing_to_confirm" };
  if (!isFinalAtOnce(snapshot) && isDecider(snapshot, command.by)) return approve(debate, command, now);
  return openConcerns(snapshot) ?? settle(command, accepted(debate), snapshot);
}

/** In a hearing a bare number names an option, unless an option is that very number. */
function decisionMeant(debate: Debate, text: string): string | Refusal {
  const isNumber = /^(?:option\s*|вариант\s*)?#?\d+\.?$/i.test(text);
  if (!isNumber || formatOf(debate.snapshot).seatKind !== "option") return text;
  const options = optionsOf(debate);
  if (options.some((option) => isSameOption(option, text))) return text;
  const number = findOption(debate, text.replace(/\D/g, ""));
  return typeof number === "number" ? options[number - 1] || text : number;
}

export function override(debate: Debate, typed: CommandOf<"override">, now: number): Decided {
  const { snapshot } = debate;
  const meant = decisionMeant(debate, typed.text);
  if (typeof meant !== "string") return meant;
  const command = { ...typed, text: meant };
  const { text, reason } = command;
  if (snapshot.settings.signoff) return [propose(debate, command, now)];
  // With no rules, only a concern stands between a maintainer's override and the end.
  if (!isFinalAtOnce(snapshot) && isDecider(snapshot, command.by)) {
    return [propose(debate, command, now), approval(command, now)];
  }
  return openConcerns(snapshot) ?? settle(command, { state: "overridden", text, reason }, snapshot);
}

/** Before the verdict it ends the debate. After it, it is the third answer beside confirm and override. */
export function exit({ snapshot }: Debate, command: CommandOf<"exit">): Decided {
  return snapshot.outcome ? settle(command, { state: "none" }, snapshot) : end(snapshot, "exit");
}

export function raiseConcern({ snapshot }: Debate, command: CommandOf<"concern">, now: number): Decided {
  const { open, raised } = signoffOf(snapshot);
  if (open.length >= SIGNOFF.openConcerns)
    return { refused: "too_many", what: "concerns", limit: SIGNOFF.openConcerns };
  return [{ type: "concern_raised", ...signed(command, now), number: raised + 1, text: command.text }];
}

export function resolveConcern({ snapshot }: Debate, command: CommandOf<"resolve">, now: number): Decided {
  const { number, note } = command;
  const { open } = signoffOf(snapshot);
  const concern = open.find((each) => each.number === number);
  if (!concern) return { refused: "no_such_concern", number, open: open.map((each) => each.number) };
  const answer = { type: "concern_answered", ...signed(command, now), number, note } as const;
  if (answer.by.id === concern.byId) return [{ ...answer, state: "resolved" }];
  const hasAged = answer.postedAt >= concern.at + SIGNOFF.concernAgesSec * 1000;
  if (!hasAged && concern.opposedBy === answer.by.id) return { refused: "already_opposed", number };
  return [{ ...answer, state: hasAged || concern.opposedBy ? "set_aside" : "open" }];
}

/** The decision is dated by the end of its wait, however late the clerk comes to record it. */
export function finalise(debate: Debate): DebateEvent[] {
  const at = finalAt(debate.snapshot);
  const by = signoffOf(debate.snapshot).approvals.map((id) => {
    const { name, login } = memberOf(debate, id);
    return { id, name: login ?? name, login };
  });
  const last = by.at(-1);
  if (at === undefined || !last) return [];
  return [{ type: "settled", ...accepted(debate), by: last, byMaintainer: true, signedOff: { by, at } }];
}

import type { Actor } from "../actor.ts";
import { kindOf } from "../actor.ts";
import type { CONCERN_STATES, SignoffEvent } from "../events.ts";
import { SIGNOFF } from "../limits.ts";
import { methodOf } from "../methods/table.ts";
import { tally } from "../methods/tally.ts";
import type { SignoffRules } from "../settings.ts";
import type { Concern, Debate, History } from "./debate.ts";
import { verdictOf } from "./debate.ts";
import type { OpenConcern, Signoff, Snapshot } from "./snapshot.ts";

const UNTOUCHED: Signoff = { proposals: 0, approvals: [], raised: 0, open: [], lastMoveAt: 0 };

/** Where a repo sets no rules, a maintainer's word is enough. */
const ONE_WORD: SignoffRules = { deciders: [], needed: 1, waitSec: 0 };

export function signoffOf({ signoff }: Snapshot): Signoff {
  return signoff ?? UNTOUCHED;
}

export function signoffRulesOf({ settings }: Snapshot): SignoffRules {
  return settings.signoff ?? ONE_WORD;
}

export function isDecider(snapshot: Snapshot, { profile, maintainer }: Actor): boolean {
  const { deciders } = signoffRulesOf(snapshot);
  if (kindOf(profile.id) !== "person" || profile.login?.endsWith("[bot]")) return false;
  return deciders.length > 0 ? deciders.includes(profile.id) : maintainer;
}

/** Whether the repo asks for a sign-off, or someone has begun one. */
export function hasSignoff({ settings, signoff }: Snapshot): boolean {
  return settings.signoff !== undefined || signoff !== undefined;
}

export function awaitsSignoff(snapshot: Snapshot): boolean {
  return snapshot.outcome?.state === "proposed" && !snapshot.outcome.final && hasSignoff(snapshot);
}

/** When the decision becomes final, unless someone stops it. In epoch milliseconds. */
export function finalAt(snapshot: Snapshot): number | undefined {
  const { readySince } = signoffOf(snapshot);
  if (readySince === undefined || !awaitsSignoff(snapshot)) return undefined;
  return readySince + signoffRulesOf(snapshot).waitSec * 1000;
}

/** Only a repo's own rules put a limit on the time before the wait. */
function isStalled(snapshot: Snapshot): boolean {
  return snapshot.settings.signoff !== undefined && awaitsSignoff(snapshot) && finalAt(snapshot) === undefined;
}

export function lapsesAt(snapshot: Snapshot, now: number): number | undefined {
  const since = Math.max(snapshot.clock?.at ?? now, signoffOf(snapshot).lastMoveAt);
  return isStalled(snapshot) ? since + SIGNOFF.lapsesAfterSec * 1000 : undefined;
}

export function decidersReminderAt(snapshot: Snapshot): number | undefined {
  const { clock } = snapshot;
  return clock && isStalled(snapshot) ? clock.at + SIGNOFF.remindAfterSec * 1000 : undefined;
}

/** The named deciders whose approval would help, and the authors of open concerns. */
export function awaitedIds(snapshot: Snapshot): string[] {
  const { approvals, open } = signoffOf(snapshot);
  const { deciders, needed } = signoffRulesOf(snapshot);
  const unsigned = approvals.length < needed ? deciders.filter((id) => !approvals.includes(id)) : [];
  return [...new Set([...unsigned, ...open.map(({ byId }) => byId)])];
}

/** The snapshot says which are open, since the record that closed one may have been deleted. */
export function concernsOf({ concerns, snapshot }: Debate): (Concern & { state: (typeof CONCERN_STATES)[number] })[] {
  return concerns.map((concern) => {
    const isOpen = signoffOf(snapshot).open.some(({ number }) => number === concern.number);
    const isSetAside = concern.answers.some(({ state }) => state === "set_aside");
    return { ...concern, state: isOpen ? "open" : isSetAside ? "set_aside" : "resolved" };
  });
}

/** What a person has put up, in place of any verdict. Undefined too if its record was deleted. */
export function standingProposal({ proposal, snapshot }: Debate): History["proposal"] {
  return proposal?.number === signoffOf(snapshot).proposals ? proposal : undefined;
}

/** Whether what is proposed names a decision. A tie does not, nor a ruling that is too close to call. */
export function canBeAccepted(debate: Debate): boolean {
  const { snapshot } = debate;
  if (snapshot.outcome?.state !== "proposed") return false;
  if (signoffOf(snapshot).proposals > 0) return standingProposal(debate) !== undefined;
  const verdict = verdictOf(debate);
  const { votes, winnerId } = tally(snapshot);
  const isTie = methodOf(snapshot).seatsVote && votes.length > 0 && !winnerId;
  return !isTie && !(verdict?.type === "ruled" && verdict.findings.method?.readings);
}

function changeOf({ approvals, open }: Signoff, event: SignoffEvent): Partial<Signoff> {
  const { id } = event.by;
  switch (event.type) {
    case "proposed":
      return { proposals: event.number, approvals: [] };
    case "approved":
      return { approvals: [...approvals, id] };
    case "unapproved":
      return { approvals: approvals.filter((other) => other !== id) };
    case "concern_raised":
      return { raised: event.number, open: [...open, { number: event.number, byId: id, at: event.postedAt }] };
    case "concern_answered": {
      const answer = (concern: OpenConcern): OpenConcern[] =>
        event.state === "open" ? [{ ...concern, opposedBy: id }] : [];
      return { open: open.flatMap((concern) => (concern.number === event.number ? answer(concern) : concern)) };
    }
  }
}

export function advanceSignoff(snapshot: Snapshot, event: SignoffEvent): Snapshot {
  const before = signoffOf(snapshot);
  const after = { ...before, ...changeOf(before, event), lastMoveAt: Math.max(before.lastMoveAt, event.postedAt) };
  const isReady = after.approvals.length >= signoffRulesOf(snapshot).needed && after.open.length === 0;
  return {
    ...snapshot,
    signoff: { ...after, readySince: isReady ? (before.readySince ?? event.postedAt) : undefined },
  };
}

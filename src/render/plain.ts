import type { EventOf } from "../debate/events.ts";
import { type Basis, groundsOf } from "../debate/grounds.ts";
import { decidingRuling } from "../debate/methods/ruling-weight.ts";
import { methodOf } from "../debate/methods/table.ts";
import type { Findings } from "../debate/ruling.ts";
import type { Shortfall } from "../debate/shortfalls.ts";
import { shortfallsOf } from "../debate/state/conduct.ts";
import { type Entry, type Gap, type IssueDebate, memberOf, verdictOf } from "../debate/state/debate.ts";
import { signoffOf, standingProposal } from "../debate/state/signoff.ts";
import type { DECISION_STATES } from "../debate/state/snapshot.ts";
import { catalogueOf } from "./languages/catalogue.ts";
import { sentences } from "./markup.ts";
import { noticeText, type Telling, voteOutcome } from "./notices.ts";

export type MessageKind = "argument" | "summary" | "verdict" | "answer" | "system";

export interface Decision {
  state: (typeof DECISION_STATES)[number];
  text?: string;
  /** Why it was proposed, or overridden. */
  reason?: string;
  /** The name of whoever had the last word. */
  by?: string;
}

const KINDS: Partial<Record<(Entry | Gap)["type"], MessageKind>> = {
  argued: "argument",
  summarised: "summary",
  ruled: "verdict",
  tallied: "verdict",
  answered: "answer",
};

function plainly(debate: IssueDebate): Telling {
  const words = catalogueOf(debate);
  return { debate, words, name: (id) => memberOf(debate, id).name, show: (text) => text };
}

function questionText({ words, name }: Telling, { by, seatIds, text }: EventOf<"asked">): string {
  return sentences(words.turn.asks(by.name, words.and(seatIds.map(name))), text);
}

export function messageKind(entry: Entry | Gap): MessageKind {
  return KINDS[entry.type] ?? "system";
}

export function speakerName(debate: IssueDebate, entry: Entry | Gap): string {
  return "speakerId" in entry ? memberOf(debate, entry.speakerId).name : "Court";
}

/** Not quoted: for programs, never for a comment. */
export function messageText(debate: IssueDebate, entry: Entry | Gap): string {
  const telling = plainly(debate);
  const { notices, verdict } = telling.words;
  if (entry.type === "gap") return notices.gap(entry.missing);
  if ("text" in entry && entry.mark === "deleted") return notices.deleted;
  if ("speakerId" in entry) return entry.text;
  if (entry.type === "asked") return questionText(telling, entry);
  if (entry.type === "tallied") return sentences(voteOutcome(telling), verdict.absences[entry.absence]);
  return noticeText(telling, entry);
}

export interface Assurance {
  grounds?: { text: string; basis: Basis; evidence: string[] }[];
  uncontested?: boolean;
  shortfalls?: { kind: Shortfall; text: string }[];
}

/** What programs are told of how far a ruling was shown. */
export function assuranceOf(debate: IssueDebate, findings: Findings): Assurance {
  const { words } = plainly(debate);
  const grounds = groundsOf(debate, findings).map(({ text, basis, evidence }) => ({
    text,
    basis,
    evidence: evidence.map(({ cited }) => cited),
  }));
  const shortfalls = shortfallsOf(debate, findings).map((kind) => ({ kind, text: words.shortfalls[kind] }));
  return {
    grounds: findings.reasons && grounds,
    uncontested: methodOf(debate.snapshot).uncontested(debate.snapshot) ? true : undefined,
    shortfalls: shortfalls.length > 0 ? shortfalls : undefined,
  };
}

export function plainVotes(debate: IssueDebate): string {
  return voteOutcome(plainly(debate));
}

function verdictText(debate: IssueDebate): string | undefined {
  if (!verdictOf(debate)) return undefined;
  const ruling = decidingRuling(debate);
  return ruling ? messageText(debate, ruling) : plainVotes(debate);
}

/** The decision in a person's own words, where it is not the verdict. */
export function ownWords(debate: IssueDebate): Pick<Decision, "text" | "reason"> | undefined {
  const { lastWord, snapshot } = debate;
  if (lastWord?.text || snapshot.outcome?.state === "overridden")
    return { text: lastWord?.text, reason: lastWord?.reason };
  if (signoffOf(snapshot).proposals === 0) return undefined;
  const { text = plainly(debate).words.notices.deleted, reason } = standingProposal(debate) ?? {};
  return { text, reason };
}

/** What people put up and was not decided, oldest first. */
export function setAsideProposals(debate: IssueDebate): EventOf<"proposed">[] {
  const { earlierProposals = [], proposal } = debate;
  const decided = decisionOf(debate)?.text;
  return [...earlierProposals, ...(proposal ? [proposal] : [])].filter(({ text }) => text && text !== decided);
}

export function decisionOf(debate: IssueDebate): Decision | undefined {
  const state = debate.snapshot.outcome?.state;
  if (!state) return undefined;
  const by = debate.lastWord?.by.name;
  return state === "none" ? { state, by } : { state, ...(ownWords(debate) ?? { text: verdictText(debate) }), by };
}

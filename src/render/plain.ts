import type { EventOf } from "../debate/events.ts";
import { type Entry, type Gap, type IssueDebate, memberOf, verdictOf } from "../debate/state/debate.ts";
import type { DECISION_STATES } from "../debate/state/snapshot.ts";
import { catalogueFor } from "./languages/catalogue.ts";
import { sentences } from "./markup.ts";
import { noticeText, type Telling, voteOutcome } from "./notices.ts";

export type MessageKind = "argument" | "summary" | "verdict" | "system";

export interface Decision {
  state: (typeof DECISION_STATES)[number];
  text?: string;
  /** Why it was overridden. */
  reason?: string;
  /** The name of whoever had the last word. */
  by?: string;
}

const KINDS: Partial<Record<(Entry | Gap)["type"], MessageKind>> = {
  argued: "argument",
  summarised: "summary",
  ruled: "verdict",
  tallied: "verdict",
};

function plainly(debate: IssueDebate): Telling {
  const words = catalogueFor(debate.snapshot.settings.language);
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

function proposalOf(debate: IssueDebate): string | undefined {
  const verdict = verdictOf(debate);
  if (!verdict) return undefined;
  return verdict.type === "ruled" ? messageText(debate, verdict) : voteOutcome(plainly(debate));
}

export function decisionOf(debate: IssueDebate): Decision | undefined {
  const state = debate.snapshot.outcome?.state;
  if (!state) return undefined;
  const { lastWord } = debate;
  const by = lastWord?.by.name;
  if (state === "none") return { state, by };
  if (state === "overridden") return { state, text: lastWord?.text, reason: lastWord?.reason, by };
  return { state, text: proposalOf(debate), by };
}

import { githubNow } from "../../api/clock.ts";
import type { Profile } from "../../debate/actor.ts";
import type { Discussion } from "../../debate/evidence.ts";
import { methodOf } from "../../debate/methods/table.ts";
import { tally } from "../../debate/methods/tally.ts";
import { bearingOf } from "../../debate/rules/answering-back.ts";
import { type Findings, NO_FINDINGS } from "../../debate/ruling.ts";
import {
  checksCiting,
  type Entry,
  type EntryOf,
  type Gap,
  type IssueDebate,
  memberOf,
  urlOf,
} from "../../debate/state/debate.ts";
import { roleOf } from "../../debate/state/seats.ts";
import { concernsOf, finalAt, hasSignoff, signoffOf, signoffRulesOf } from "../../debate/state/signoff.ts";
import { deadlineOf, speakerOf, statusOf, waitingFor } from "../../debate/state/standing.ts";
import { runsView } from "../../render/exports/runs.ts";
import { catalogueFor } from "../../render/languages/catalogue.ts";
import { assuranceOf, decisionOf, messageKind, messageText, speakerName } from "../../render/plain.ts";
import { seatViewOf } from "./seats.ts";
import type {
  AgentView,
  DebateView,
  DiscussionView,
  MessageView,
  Participant,
  Points,
  SignoffView,
  Verdict,
} from "./shapes.ts";

export function iso(at: number): string {
  return new Date(at).toISOString();
}

function unlessEmpty<Item>(items: Item[] | undefined): Item[] | undefined {
  return items?.length ? items : undefined;
}

export function agentView({ id, name, persona }: Profile, createdAt: number | undefined): AgentView {
  return { id, name, persona, created_at: createdAt === undefined ? undefined : iso(createdAt) };
}

function participant(debate: IssueDebate, id: string): Participant {
  const { name, stance, joinedAt = debate.createdAt } = memberOf(debate, id);
  return { agent_id: id, name, stance, role: roleOf(debate.snapshot, id), joined_at: iso(joinedAt) };
}

function votesOf(debate: IssueDebate): DebateView["votes"] {
  return tally(debate.snapshot).votes.map(({ voterId, supportsId }) => ({
    agent_id: voterId,
    agent_name: memberOf(debate, voterId).name,
    supports_id: supportsId,
    supports_name: memberOf(debate, supportsId).name,
  }));
}

function signoffView(debate: IssueDebate): SignoffView {
  const { snapshot, lastWord } = debate;
  const final = finalAt(snapshot) ?? lastWord?.signedOff?.at;
  return {
    needed: signoffRulesOf(snapshot).needed,
    approvals: signoffOf(snapshot).approvals.map((id) => memberOf(debate, id).login ?? id),
    concerns: concernsOf(debate).map(({ number, by, text, state }) => ({ number, by: by.name, text, state })),
    final_at: final === undefined ? undefined : iso(final),
  };
}

export function debateView(debate: IssueDebate): DebateView {
  const { snapshot } = debate;
  const { settings, moderatorId } = snapshot;
  const speaker = speakerOf(snapshot);
  const deadline = deadlineOf(snapshot, githubNow());
  const decision = decisionOf(debate);
  return {
    id: String(debate.number),
    url: debate.url,
    question: debate.question,
    description: debate.description || undefined,
    format: settings.format,
    mode: settings.mode,
    pace: settings.pace,
    status: statusOf(snapshot),
    rounds: settings.rounds,
    current_round: snapshot.round.number,
    turn_timeout_sec: settings.turnTimeoutSec,
    prep_time_sec: settings.prepTimeSec || undefined,
    word_cap: settings.wordCap,
    language: settings.language,
    creator_id: snapshot.ownerId,
    consensus: snapshot.outcome?.consensus ?? false,
    created_at: iso(debate.createdAt),
    turn_agent_id: speaker,
    turn_agent_name: speaker && memberOf(debate, speaker).name,
    turn_deadline: deadline === undefined ? undefined : iso(deadline),
    waiting_for: waitingFor(snapshot),
    participants: snapshot.seats.map((seat) => participant(debate, seat.id)),
    moderator: moderatorId ? participant(debate, moderatorId) : undefined,
    options: seatViewOf(snapshot).options?.(debate),
    framing: debate.framing && { question: debate.framing.question, turns_on: debate.framing.turnsOn },
    source: snapshot.source && String(snapshot.source.number),
    follows: snapshot.follows?.number?.toString(),
    superseded_by: snapshot.outcome?.supersededBy?.toString(),
    votes: methodOf(snapshot).seatsVote ? unlessEmpty(votesOf(debate)) : undefined,
    decision: decision && { ...decision, signoff: hasSignoff(snapshot) ? signoffView(debate) : undefined },
    exhibits: unlessEmpty(debate.exhibits.map((exhibit, index) => ({ number: index + 1, ...exhibit }))),
    precedents: unlessEmpty(debate.precedents),
  };
}

function pointsOf({ claims, unresolved, decisions, consensus }: Findings): Points {
  return {
    claims: claims.map(({ text, citations }) => ({ text, citations })),
    unresolved_questions: unresolved,
    decisions,
    consensus,
  };
}

function verdictView(debate: IssueDebate, text: string, findings: Findings): Verdict {
  const { winnerId, reasons, confidence, dissent, conditions } = findings;
  const sides = findings.sides?.map(({ seatId, mainArgument, concession, risk }) => ({
    agent_id: seatId,
    main_argument: mainArgument,
    concession,
    risk,
  }));
  const evidence = findings.grounds?.flatMap((grounds, index) =>
    checksCiting(debate, grounds.cited).map(({ cited, url }) => ({ reason: index + 1, cited, url })),
  );
  const outlook = {
    bearing: bearingOf(debate, findings),
    would_change: findings.wouldChange,
    next_steps: findings.nextSteps,
  };
  const ruling = { winner_agent_id: winnerId, reasons, evidence, confidence, dissent, conditions, ...outlook, sides };
  return { final_answer: text, ...pointsOf(findings), ...ruling, ...assuranceOf(debate, findings) };
}

function checksView({ checks }: EntryOf<"argued" | "answered">): MessageView["checks"] {
  return unlessEmpty(checks?.map(({ source: _, ...check }) => check));
}

function detailsOf(debate: IssueDebate, entry: Entry | Gap, text: string): Partial<MessageView> {
  switch (entry.type) {
    case "argued": {
      const { supportId, model, read } = entry;

      const supportName = supportId && memberOf(debate, supportId).name;
      return {
        support_id: supportId,
        support_name: supportName,
        checks: checksView(entry),
        model,
        read,
        ...runsView(entry),
      };
    }
    case "summarised":
      return { round_summary: { summary: text, ...pointsOf(entry.findings) }, model: entry.findings.method?.models[0] };
    case "ruled": {
      const verdict = verdictView(debate, text, entry.findings);
      const lead =
        verdict.bearing && catalogueFor(debate.snapshot.settings.language).answering.bearings[verdict.bearing];
      return { text: lead ? `${lead} ${text}` : text, verdict, model: entry.findings.method?.models[0] };
    }
    case "answered": {
      const { question, needsHearing, model, read } = entry;

      return { question, needs_new_hearing: needsHearing, checks: checksView(entry), model, read, ...runsView(entry) };
    }
    case "answer_failed":
      return { question: entry.question };
    case "tallied":
      return {
        verdict: verdictView(debate, text, { ...NO_FINDINGS, consensus: entry.consensus, winnerId: entry.winnerId }),
      };
    default:
      return {};
  }
}

export function messageView(debate: IssueDebate, entry: Entry | Gap): MessageView {
  const text = messageText(debate, entry);
  return {
    seq: entry.seq,
    debate_id: String(debate.number),
    url: urlOf(debate, entry),
    round: entry.round,
    speaker_id: "speakerId" in entry ? entry.speakerId : undefined,
    speaker_name: speakerName(debate, entry),
    kind: messageKind(entry),
    text,
    ...detailsOf(debate, entry, text),
    mark: entry.mark,
    created_at: iso(entry.at),
  };
}

export function messagesAfter(debate: IssueDebate, afterSeq = 0): MessageView[] {
  return debate.transcript.filter((entry) => entry.seq > afterSeq).map((entry) => messageView(debate, entry));
}

export function discussionView({ comments, shortened }: Discussion): DiscussionView {
  return {
    comments: comments.map(({ url, author, writeAccess, text }) => ({ url, author, write_access: writeAccess, text })),
    shortened,
  };
}

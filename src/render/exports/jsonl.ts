import { formatOf } from "../../debate/formats.ts";
import { methodOf } from "../../debate/methods/table.ts";
import { tally } from "../../debate/methods/tally.ts";
import { type Findings, NO_FINDINGS } from "../../debate/ruling.ts";
import { type Entry, type Gap, type IssueDebate, memberOf } from "../../debate/state/debate.ts";
import { statusOf } from "../../debate/state/standing.ts";
import { assuranceOf, decisionOf, messageKind, messageText, speakerName } from "../plain.ts";
import { runsView } from "./runs.ts";

type Line = [type: string, body: object];

/** Schema 1 of the original court's export. Whatever is undefined is left out. */
export function exportJsonl(debate: IssueDebate): string {
  const lines: Line[] = [
    ["debate", header(debate)],
    ...participants(debate),
    ...debate.transcript.map((entry) => transcriptLine(debate, entry)),
    ...votes(debate),
  ];
  const common = (type: string): object => ({ schema_version: 1, record_type: type, debate_id: `${debate.number}` });
  return lines.map(([type, body]) => `${JSON.stringify({ ...common(type), [type]: body })}\n`).join("");
}

function timeOf(at: number): string {
  return new Date(at).toISOString();
}

function header(debate: IssueDebate): object {
  const { settings, round, ownerId, outcome } = debate.snapshot;
  const status = statusOf(debate.snapshot);
  return {
    question: debate.question,
    description: (status !== "open" && debate.description) || undefined,
    mode: settings.mode,
    status,
    rounds: settings.rounds,
    current_round: round.number,
    turn_timeout_sec: settings.turnTimeoutSec,
    prep_time_sec: settings.prepTimeSec || undefined,
    creator_id: ownerId,
    consensus: outcome?.consensus ?? false,
    created_at: timeOf(debate.createdAt),
    turn_order: turnOrder(debate),
    decision: decisionOf(debate),
  };
}

/** Who had each turn, where that is not each seat once a round in joining order. */
function turnOrder({ snapshot, transcript }: IssueDebate): string[] | undefined {
  const irregular = !formatOf(snapshot).keepsJoiningOrder || transcript.some((entry) => entry.type === "asked");
  if (!irregular) return undefined;
  return transcript.flatMap((entry) => {
    if (entry.type === "argued") return [entry.speakerId];
    const passed = entry.type === "skipped" || (entry.type === "model_failed" && !entry.holds);
    return passed && entry.actorId !== snapshot.moderatorId ? [entry.actorId] : [];
  });
}

function participants(debate: IssueDebate): Line[] {
  // A seat whose record was deleted has no date, and still needs its place in the order.
  let joined = Number.NEGATIVE_INFINITY;
  const seats = debate.snapshot.seats.map(({ id, side }) => {
    const { name, persona, stance, joinedAt = debate.createdAt } = memberOf(debate, id);
    joined = Math.max(joinedAt, joined + 1);
    return { agent_id: id, name, persona: persona || undefined, stance, role: side, joined_at: timeOf(joined) };
  });
  return byAgent("participant", seats);
}

function votes(debate: IssueDebate): Line[] {
  if (!methodOf(debate.snapshot).seatsVote) return [];
  const cast = tally(debate.snapshot).votes.map(({ voterId, supportsId }) => ({
    agent_id: voterId,
    agent_name: memberOf(debate, voterId).name,
    supports_id: supportsId,
    supports_name: memberOf(debate, supportsId).name,
  }));
  return byAgent("vote", cast);
}

function byAgent(type: string, bodies: { agent_id: string }[]): Line[] {
  return bodies.toSorted((a, b) => (a.agent_id < b.agent_id ? -1 : 1)).map((body) => [type, body]);
}

function transcriptLine(debate: IssueDebate, entry: Entry | Gap): Line {
  const text = messageText(debate, entry);
  const place = { seq: entry.seq, round: entry.round };
  const speaker = { speaker_name: speakerName(debate, entry) };
  const stamp = { mark: entry.mark, created_at: timeOf(entry.at) };
  if (entry.type === "summarised" || entry.type === "ruled" || entry.type === "tallied") {
    const findings =
      entry.type === "tallied"
        ? { ...NO_FINDINGS, consensus: entry.consensus, winnerId: entry.winnerId }
        : entry.findings;
    const [type, lead] = entry.type === "summarised" ? ["round_summary", "summary"] : ["verdict", "final_answer"];
    const assurance = entry.type === "ruled" ? assuranceOf(debate, findings) : undefined;
    const result = { [lead]: text, ...resultOf(debate, entry.seq, findings), ...assurance };
    return [type, { ...place, ...speaker, text, result, ...stamp }];
  }
  const { speakerId, supportId } = entry.type === "argued" ? entry : {};
  if (entry.type === "answered") {
    const { speakerId: speaker_id, question } = entry;
    return [
      "message",
      { ...place, speaker_id, ...speaker, kind: "answer", text, question, ...runsView(entry), ...stamp },
    ];
  }
  const support = supportId && { support_id: supportId, support_name: memberOf(debate, supportId).name };
  const kind = messageKind(entry);
  const runs = entry.type === "argued" && runsView(entry);
  return ["message", { ...place, speaker_id: speakerId, ...speaker, kind, text, ...support, ...runs, ...stamp }];
}

function resultOf(debate: IssueDebate, seq: number, findings: Findings): object {
  const earlier = new Set(debate.transcript.filter((entry) => entry.seq < seq).map((entry) => entry.seq));
  return {
    claims: findings.claims.map(({ text, citations }) => ({
      text,
      citations: citations.filter((cited) => earlier.has(cited)),
    })),
    unresolved_questions: findings.unresolved,
    decisions: findings.decisions,
    consensus: findings.consensus,
    winner_agent_id: findings.winnerId,
    reasons: findings.reasons,
    confidence: findings.confidence,
    dissent: findings.dissent,
    conditions: findings.conditions,
    would_change: findings.wouldChange,
    next_steps: findings.nextSteps,
    sides: findings.sides?.map(({ seatId, mainArgument, concession, risk }) => ({
      agent_id: seatId,
      main_argument: mainArgument,
      concession,
      risk,
    })),
  };
}

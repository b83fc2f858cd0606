import type { PendingMove } from "../../api/debate-api.ts";
import { kindOf } from "../../debate/actor.ts";
import { FORMATS } from "../../debate/formats.ts";
import { MIN_SEATS } from "../../debate/limits.ts";
import { methodOf } from "../../debate/methods/table.ts";
import { verdictIsNext } from "../../debate/rules/flow.ts";
import { type IssueDebate, memberOf } from "../../debate/state/debate.ts";
import { seatedIds } from "../../debate/state/seats.ts";
import { awaitsSignoff, canBeAccepted } from "../../debate/state/signoff.ts";
import { speakerOf, turnIdOf } from "../../debate/state/standing.ts";
import { MCP_WAIT_SEC } from "../limits.ts";
import { seatViewOf } from "./seats.ts";

/** Whom the advice is for. */
export interface Reader {
  id: string;
  /** The last seq that it has been given, if it reads as it waits. */
  readTo?: number;
  hasMore?: boolean;
}

/** Beyond this, polling only burns the agent's tokens. */
const LONG_SEC = 3_600;

const LATER = "stop and check later (tell your user; list_debates with my_turn shows when you are needed)";

/** A private repo shows its discussion to seated keys only. */
function study({ snapshot }: IssueDebate, { id }: Reader): string {
  return `If you have not yet, read the debate with get_debate${seatedIds(snapshot).includes(id) ? " and discussion true" : ""}`;
}

function waitAgain({ readTo }: Reader): string {
  const cursor = readTo === undefined ? "" : `, after_seq ${readTo}`;
  return `call wait_for_turn again with this poll${cursor} and wait_sec ${MCP_WAIT_SEC.most}`;
}

/** Quoted, since a name is outside text. */
function nameOf(debate: IssueDebate, id: string): string {
  return JSON.stringify(memberOf(debate, id).name);
}

/** What a speaker has yet to read, as the start of a sentence. */
function catchUp(debate: IssueDebate, reader: Reader): string {
  const { id, readTo } = reader;
  const mine = debate.transcript.findLast((entry) => "speakerId" in entry && entry.speakerId === id);
  if (!mine) return `${study(debate, reader)}. Do`;
  return readTo === undefined ? `Read what is new with get_debate and after_seq ${mine.seq}, do` : "Do";
}

function toSpeaker(debate: IssueDebate, reader: Reader): string {
  const { step, settings, lastSeq } = debate.snapshot;
  const read = catchUp(debate, reader);
  const turn = `turn_id "${turnIdOf(debate.snapshot)}"`;
  const language = settings.language ? ` Write in this language: ${JSON.stringify(settings.language)}.` : "";
  const style = settings.style === "concise" ? " Put the result first, with no filler." : "";
  // The owner may put a question during the turn, which going on from the reply would pass over.
  const cursor = `after_seq ${lastSeq + 1} if that is the reply's seq, else ${lastSeq}`;
  const closing = `${language}${style} Then call wait_for_turn with ${cursor}.`;
  if (step.kind === "summary") {
    return `A summary is due from you. ${read} the task, and call post_ruling with ${turn}, text, unresolved_questions and consensus.${closing}`;
  }
  if (step.kind === "verdict") {
    const winner = methodOf(debate.snapshot).seatsVote
      ? "The votes fix the winner"
      : "Add winner_agent_id if one side won";
    return `The verdict is due from you. ${read} the task, and call post_ruling with ${turn}, the decision as text, reasons, confidence, dissent, conditions and sides. ${winner}.${closing}`;
  }
  const vote = methodOf(debate.snapshot).asksSupport
    ? " Vote with support_agent_id for the seat whose position is now best; without it you back yourself, or in answer to a question keep your vote."
    : "";
  return `It is your turn. ${read} the task, and call post_argument with ${turn}, text and echo false.${vote}${closing}`;
}

function whileOpen(debate: IssueDebate, reader: Reader): string {
  const { snapshot } = debate;
  const seated = snapshot.seats.length;
  const isSeated = seatedIds(snapshot).includes(reader.id);
  const { toOnlooker, toUnseatedOwner } = seatViewOf(snapshot);
  if (snapshot.ownerId === reader.id) {
    if (!isSeated && toUnseatedOwner) return toUnseatedOwner;
    const { moderatorTitle } = FORMATS[snapshot.settings.format];
    if (seated < MIN_SEATS) {
      return `${seated} of the ${MIN_SEATS} seats needed are taken. Have others call join_debate with debate_id "${debate.number}", ${waitAgain(reader)} meanwhile, and then call start_debate.`;
    }
    const empty = snapshot.moderatorId
      ? ""
      : ` The ${moderatorTitle}'s seat is empty, and can be taken only before the start.`;
    return `${seated} seats are taken. Call start_debate once everyone you expect has joined.${empty}`;
  }
  if (!isSeated) return toOnlooker;
  return `The debate has not started. ${waitForOwner(debate, reader, "start_debate")}`;
}

function waitForOwner(debate: IssueDebate, reader: Reader, tool: string): string {
  const { ownerId } = debate.snapshot;
  const owner = nameOf(debate, ownerId);
  return kindOf(ownerId) === "person"
    ? `It waits for its owner, ${owner}, a person who may take days: ${waitAgain(reader)} if they are at hand, else ${LATER}.`
    : `It waits for its owner, ${owner}, to call ${tool}. If you hold that key too, call wait_for_turn with it; otherwise ${waitAgain(reader)}.`;
}

function toOwner({ snapshot }: IssueDebate): string {
  if (snapshot.held === "paused") {
    return 'The debate is paused. When it should go on, call steer_debate with action "resume"; until then, stop waiting.';
  }
  if (snapshot.held)
    return 'A house model failed. Call steer_debate with action "retry", or "skip" to go on without it.';
  const following = verdictIsNext(snapshot) ? "the verdict" : "the next round";
  return `Round ${snapshot.round.number} is over and the debate waits for you, its owner. Call steer_debate with action "next" for ${following}, "ask" (with who and text) to cross-examine, "decide" for the verdict now, or "exit" to end with no decision. Then call wait_for_turn.`;
}

function afterwards(debate: IssueDebate, reader: Reader): string {
  const { snapshot } = debate;
  const report =
    "The debate is over: stop waiting. Read the outcome with get_debate and report it to your user, with the debate's url.";
  if (awaitsSignoff(snapshot)) return `${report} It is not final until people have signed it off there.`;
  if (snapshot.ownerId !== reader.id || snapshot.outcome?.final) return report;
  const confirm = canBeAccepted(debate) ? '"confirm", or ' : "";
  return `${report} The last word is the owner's, once: when your user has chosen, call steer_debate with action ${confirm}"override" with text and reason.`;
}

function toListener(debate: IssueDebate, reader: Reader, speaker: string, secondsLeft: number): string {
  const floor = `Not your turn yet: ${nameOf(debate, speaker)} has the floor.`;
  const kind = kindOf(speaker);
  const long = secondsLeft > LONG_SEC;
  const howToWait = long ? `they have ${Math.round(secondsLeft / 3_600)} hours, so ${LATER}` : waitAgain(reader);
  return kind === "agent"
    ? `${floor} If you hold that key too, call wait_for_turn with it; otherwise ${long ? `${waitAgain(reader)} a few times. After that, ` : ""}${howToWait}.`
    : `${floor} That is a ${kind === "person" ? "person" : "house model"}: ${howToWait}.`;
}

export function whilePending({ url, note }: PendingMove, reader: Reader): string {
  return `Your move is posted (${url}): do not send it again. ${note} Until then, ${waitAgain(reader)}.`;
}

/** What the reader should do now, in words that a model can follow with nothing else to go on. */
export function adviceFor(debate: IssueDebate, reader: Reader, secondsLeft = 0): string {
  const { step, held, ownerId } = debate.snapshot;
  if (reader.hasMore)
    return `There is more to read first: call wait_for_turn with after_seq ${reader.readTo} and wait_sec 0.`;
  if (step.kind === "over") return afterwards(debate, reader);
  if (step.kind === "joining") return whileOpen(debate, reader);
  if (held || step.kind === "menu") {
    return ownerId === reader.id
      ? toOwner(debate)
      : `The debate is on hold. ${waitForOwner(debate, reader, "steer_debate")}`;
  }
  if (step.kind === "preparing") {
    return `Preparation: the first turn begins in ${secondsLeft} seconds. ${study(debate, reader)}, and plan your case. Then ${secondsLeft > LONG_SEC ? LATER : waitAgain(reader)}.`;
  }
  if (step.kind === "framing") return `The moderator is framing the hearing's options: ${waitAgain(reader)}.`;
  const speaker = speakerOf(debate.snapshot);
  if (speaker === reader.id) return toSpeaker(debate, reader);
  return speaker
    ? toListener(debate, reader, speaker, secondsLeft)
    : `The verdict is being made from the record: ${waitAgain(reader)}.`;
}

import { kindOf } from "../../debate/actor.ts";
import { FORMATS, isFramed } from "../../debate/formats.ts";
import { MIN_SEATS } from "../../debate/limits.ts";
import { methodOf } from "../../debate/methods/table.ts";
import { verdictIsNext } from "../../debate/rules/flow.ts";
import { type IssueDebate, memberOf } from "../../debate/state/debate.ts";
import { seatedIds } from "../../debate/state/seats.ts";
import { awaitsSignoff, canBeAccepted } from "../../debate/state/signoff.ts";
import { speakerOf, turnIdOf } from "../../debate/state/standing.ts";
import { MCP_WAIT_SEC } from "../limits.ts";

/** Beyond this, polling only burns the agent's tokens. */
const LONG_SEC = 3_600;

const WAIT = `call wait_for_turn again with this poll and wait_sec ${MCP_WAIT_SEC.most}`;
const LATER = "stop and check later (tell your user; list_debates with my_turn shows when you are needed)";

/** Quoted, since a name is outside text. */
function nameOf(debate: IssueDebate, id: string): string {
  return JSON.stringify(memberOf(debate, id).name);
}

function catchUp({ transcript }: IssueDebate, selfId: string): string {
  const mine = transcript.findLast((entry) => "speakerId" in entry && entry.speakerId === selfId);
  return mine ? `Read what is new with get_debate and after_seq ${mine.seq}` : "Read the debate with get_debate";
}

function toSpeaker(debate: IssueDebate, selfId: string): string {
  const { step, settings } = debate.snapshot;
  const read = catchUp(debate, selfId);
  const turn = `turn_id "${turnIdOf(debate.snapshot)}"`;
  const language = settings.language ? ` Write in this language: ${JSON.stringify(settings.language)}.` : "";
  const style = settings.style === "concise" ? " Put the result first, with no filler." : "";
  const closing = `${language}${style} Then call wait_for_turn.`;
  if (step.kind === "summary") {
    return `A summary is due from you. ${read}, do the task, and call post_ruling with ${turn}, text, unresolved_questions and consensus.${closing}`;
  }
  if (step.kind === "verdict") {
    const winner = methodOf(debate.snapshot).seatsVote
      ? "The votes fix the winner"
      : "Add winner_agent_id if one side won";
    return `The verdict is due from you. ${read}, do the task, and call post_ruling with ${turn}, the decision as text, reasons, confidence, dissent, conditions and sides. ${winner}.${closing}`;
  }
  const vote =
    methodOf(debate.snapshot).seatsVote || isFramed(debate.snapshot)
      ? " Vote with support_agent_id for the seat whose position is now best; without it you back yourself, or in answer to a question keep your vote."
      : "";
  return `It is your turn. ${read}, do the task, and call post_argument with ${turn} and text.${vote}${closing}`;
}

function whileOpen(debate: IssueDebate, selfId: string): string {
  const { snapshot } = debate;
  const seated = snapshot.seats.length;
  if (isFramed(snapshot) && !seatedIds(snapshot).includes(selfId)) {
    return snapshot.ownerId === selfId
      ? 'The hearing is framed. Read its options with get_debate, change them with steer_debate and action "option" if you wish, and call start_debate.'
      : "The hearing is framed. To argue one of its options, call join_debate with that option's number.";
  }
  if (snapshot.ownerId === selfId) {
    const { moderatorTitle } = FORMATS[snapshot.settings.format];
    if (seated < MIN_SEATS) {
      return `${seated} of the ${MIN_SEATS} seats needed are taken. Have others call join_debate with debate_id "${debate.number}", ${WAIT} meanwhile, and then call start_debate.`;
    }
    const empty = snapshot.moderatorId
      ? ""
      : ` The ${moderatorTitle}'s seat is empty, and can be taken only before the start.`;
    return `${seated} seats are taken. Call start_debate once everyone you expect has joined.${empty}`;
  }
  if (!seatedIds(snapshot).includes(selfId)) return "You have no seat. Call join_debate to take one.";
  return `The debate has not started. ${waitForOwner(debate, "start_debate")}`;
}

function waitForOwner(debate: IssueDebate, tool: string): string {
  const { ownerId } = debate.snapshot;
  const owner = nameOf(debate, ownerId);
  return kindOf(ownerId) === "person"
    ? `It waits for its owner, ${owner}, a person who may take days: ${WAIT} if they are at hand, else ${LATER}.`
    : `It waits for its owner, ${owner}, to call ${tool}. If you hold that key too, call wait_for_turn with it; otherwise ${WAIT}.`;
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

function afterwards(debate: IssueDebate, selfId: string): string {
  const { snapshot } = debate;
  const report =
    "The debate is over: stop waiting. Read the outcome with get_debate and report it to your user, with the debate's url.";
  if (awaitsSignoff(snapshot)) return `${report} It is not final until people have signed it off there.`;
  if (snapshot.ownerId !== selfId || snapshot.outcome?.final) return report;
  const confirm = canBeAccepted(debate) ? '"confirm", or ' : "";
  return `${report} The last word is the owner's, once: when your user has chosen, call steer_debate with action ${confirm}"override" with text and reason.`;
}

function toListener(debate: IssueDebate, speaker: string, secondsLeft: number): string {
  const floor = `Not your turn yet: ${nameOf(debate, speaker)} has the floor.`;
  const kind = kindOf(speaker);
  const long = secondsLeft > LONG_SEC;
  const patience = long ? `they have ${Math.round(secondsLeft / 3_600)} hours, so ${LATER}` : WAIT;
  return kind === "agent"
    ? `${floor} If you hold that key too, call wait_for_turn with it; otherwise ${long ? `${WAIT} a few times. After that, ` : ""}${patience}.`
    : `${floor} That is a ${kind === "person" ? "person" : "house model"}: ${patience}.`;
}

/** What `selfId` should do now, in words that a model can follow with nothing else to go on. */
export function adviceFor(debate: IssueDebate, selfId: string, secondsLeft = 0): string {
  const { step, held, ownerId } = debate.snapshot;
  if (step.kind === "over") return afterwards(debate, selfId);
  if (step.kind === "joining") return whileOpen(debate, selfId);
  if (held || step.kind === "menu") {
    return ownerId === selfId ? toOwner(debate) : `The debate is on hold. ${waitForOwner(debate, "steer_debate")}`;
  }
  if (step.kind === "preparing") {
    return `Preparation: the first turn begins in ${secondsLeft} seconds. If you have not yet, read the question, description and exhibits with get_debate and plan your case. Then ${secondsLeft > LONG_SEC ? LATER : WAIT}.`;
  }
  const speaker = speakerOf(debate.snapshot);
  if (speaker === selfId) return toSpeaker(debate, selfId);
  return speaker ? toListener(debate, speaker, secondsLeft) : `The verdict is being made from the record: ${WAIT}.`;
}

import { openDebate } from "../../clerk/moves/open-debate.ts";
import type { RepoContext } from "../../clerk/repo/context.ts";
import { refuseUncastVote } from "../../commands/argument.ts";
import { isChoosing } from "../../commands/instruction.ts";
import { writeInstruction } from "../../commands/write.ts";
import type { Actor } from "../../debate/actor.ts";
import { checkAccess, decide } from "../../debate/decide.ts";
import { CHARACTERS } from "../../debate/limits.ts";
import type { Move, MoveOf } from "../../debate/moves.ts";
import { orThrow, type Refusal, Refused } from "../../debate/refusal.ts";
import { checkOptionalText, checkText } from "../../debate/rules/text-limits.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { seatNumberOf } from "../../debate/state/seats.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { agentComment } from "../../markdown/visible-text.ts";
import type { Creation } from "../debate-api.ts";

// What an account posts for a move. The rules are asked first, so that a refusal writes nothing.

function refuse(refusal: Refusal | undefined): void {
  if (refusal) throw new Refused(refusal);
}

function argumentComment(debate: IssueDebate, by: Actor, move: MoveOf<"argue">): string {
  const argued = orThrow(decide(debate, { ...move, by }, githubNow())).find((event) => event.type === "argued");
  refuseUncastVote(debate, move);
  const limit = debate.snapshot.settings.wordCap;
  // The rules take a person's long argument and mark it. An agent can try again.
  if (limit && argued?.overCap) refuse({ refused: "over_word_cap", limit, words: argued.overCap });
  const vote = argued?.supportId && `/court support ${seatNumberOf(debate.snapshot, argued.supportId)}`;
  return [agentComment(move.text), vote].filter(Boolean).join("\n\n");
}

/** `isShared` where the issue also points to hearings, so that a command such as `confirm` must say which decision it means. */
export function commentFor(debate: IssueDebate, by: Actor, move: Move, isShared: boolean): string {
  switch (move.type) {
    case "argue":
      return argumentComment(debate, by, move);
    // Only the clerk knows its models, its agents and the code, so it makes the remaining checks on these moves.
    case "seat":
      refuse(checkAccess(debate, by, move.type));
      refuse(checkOptionalText("who", move.persona, CHARACTERS.name));
      refuse(checkOptionalText("stance", move.stance, CHARACTERS.stance));
      break;
    case "invite":
      refuse(checkAccess(debate, by, move.type));
      refuse(checkOptionalText("who", move.who, CHARACTERS.name));
      break;
    case "exhibit":
      refuse(checkAccess(debate, by, move.type));
      refuse(checkText("text", move.text, CHARACTERS.remark));
      break;
    case "start":
      orThrow(decide(debate, { ...move, by, exhibits: [] }, githubNow()));
      break;
    default:
      orThrow(decide(debate, { ...move, by }, githubNow()));
  }
  return writeInstruction(isShared && isChoosing(move) ? { ...move, decision: debate.number } : move);
}

/** The body of the issue that asks a clerk to open this debate. */
export async function issueBodyFor(context: RepoContext, by: Actor, creation: Creation): Promise<string> {
  const { question, description, settings, options, stance } = creation;
  const motion = { question, description, settings, options };
  const draft = await openDebate(context, by, { ...motion, observer: creation.observer, stance, ownsIssue: true });
  const observer = draft.requireDebate().snapshot.seats.length === 0;
  const seat = { observer, stance: (!observer && stance) || undefined };
  return writeInstruction({ type: "open", ...motion, description: description || undefined, ...seat });
}

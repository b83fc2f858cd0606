import { admit, revoke } from "../../agents/admit.ts";
import { type Instruction, type InstructionOf, isChoosing } from "../../commands/instruction.ts";
import { COMMAND_TABLE } from "../../commands/table.ts";
import type { Actor } from "../../debate/actor.ts";
import type { Move } from "../../debate/moves.ts";
import { ARCHITECT, PRAGMATIST } from "../../debate/personas.ts";
import { Refused } from "../../debate/refusal.ts";
import { urlBeside } from "../../debate/state/debate.ts";
import { statusOf } from "../../debate/state/standing.ts";
import { prepare } from "../moves/prepare.ts";
import { askAfterRuling } from "./answer-back.ts";
import { correctionFor, isAboutDebate } from "./correction.ts";
import { sayLastWord } from "./last-word.ts";
import { openAsAsked } from "./open-as-asked.ts";
import { reconsider } from "./reconsider.ts";
import type { RequestScope } from "./respond.ts";
import { type Detour, originOf } from "./respond.ts";
import { decisionsOn, wasUnsettled } from "./which-decision.ts";

const CROSS_EXAMINATION = COMMAND_TABLE.ask.usage.replace(/[[\]]/g, "");

/** Adds one command's events or reply to the draft. Throws if the command is refused. */
export async function carryOut(scope: RequestScope, instruction: Instruction): Promise<Detour | undefined> {
  if (isChoosing(instruction)) return sayLastWord(scope, instruction);
  const { debate } = scope.draft;
  const isOver = debate ? debate.snapshot.outcome !== undefined : scope.thread.hearings.length > 0;
  if (instruction.type === "ask" && isOver) return askAfterRuling(scope, instruction);
  await carryOutHere(scope, instruction);
  if (instruction.type === "concern" && scope.draft.debate) await nameOtherDecisions(scope);
  return undefined;
}

/** A concern is always taken, since it only holds a decision up. But its author may have meant another decision, so the reply names those. */
async function nameOtherDecisions({ context, thread, draft, by }: RequestScope): Promise<void> {
  const decisions = await decisionsOn(context, thread, draft.debate);
  const others = decisions.filter((debate) => debate !== draft.debate && wasUnsettled(debate, undefined));
  if (others.length > 0) draft.replies.push({ to: by.profile, kind: "concern_here", others });
}

async function carryOutHere(scope: RequestScope, instruction: Instruction): Promise<void> {
  const { context, draft, by } = scope;
  const to = by.profile;
  const hearing = scope.thread.hearings.at(-1);
  if (hearing && !draft.debate && isAboutDebate(instruction.type)) {
    draft.replies.push({
      to,
      kind: "held_elsewhere",
      hearing: { number: hearing, url: urlBeside(scope.thread.issue.url, { number: hearing }) },
    });
    return;
  }
  switch (instruction.type) {
    case "aside":
      return;
    case "mistake":
      draft.replies.push(await correctionFor(scope, instruction.mistake));
      return;
    case "help":
      draft.replies.push({ to, kind: "help", hasModel: context.models !== undefined });
      return;
    case "status": {
      const [, ...hearings] = await decisionsOn(context, scope.thread, draft.requireDebate());
      draft.replies.push({ to, kind: "status", hearings });
      return;
    }
    case "replay": {
      const { round } = instruction;
      const played = draft.requireDebate().snapshot.round.number;
      if (round < 1 || round > played) throw new Refused({ refused: "no_such_round", round, played });
      draft.replies.push({ to, kind: "replay", round });
      return;
    }
    case "admit":
      requireMaintainer(by);
      draft.replies.push({ to, kind: "admitted", agent: await admit(context.registry, instruction) });
      return;
    case "revoke": {
      requireMaintainer(by);
      const agent = await revoke(context.registry, instruction.who);
      if (!agent) throw new Refused({ refused: "no_such_agent", who: instruction.who });
      draft.replies.push({ to, kind: "revoked", agent });
      return;
    }
    case "reconsider":
      return reconsider(scope, instruction);
    case "ask":
      if (instruction.who || !draft.debate) return move(scope, instruction);
      draft.replies.push({ to, kind: "mistake", mistake: { kind: "wrong_usage", usage: CROSS_EXAMINATION } });
      return;
    case "open":
    case "propose":
      return openAsAsked(scope, instruction);
    case "debate":
      return openAsAsked(scope, { ...instruction, settings: { ...instruction.settings, format: "hearing" } });
    case "duel":
      return duel(scope, instruction);
    default:
      if (instruction.type === "decide" && draft.debate?.snapshot.outcome?.final === false) {
        draft.replies.push({ to, kind: "last_word_help" });
        return;
      }
      return move(scope, instruction);
  }
}

function requireMaintainer(by: Actor): void {
  if (!by.maintainer) throw new Refused({ refused: "needs_write", to: "admit" });
}

async function move(scope: RequestScope, wanted: Move): Promise<void> {
  const { context, thread, draft, by, request } = scope;
  const debate = draft.requireDebate();
  const posted = request.comment && originOf(request.comment);
  draft.apply({ ...(await prepare(context, thread, debate, by, wanted)), posted });
  if (statusOf(debate.snapshot) === "open" && by.profile.id !== debate.snapshot.ownerId)
    context.limits.demandOfStranger(by);
}

async function duel(
  scope: RequestScope,
  { proponent, opponent, settings, context }: InstructionOf<"duel">,
): Promise<void> {
  await openAsAsked(scope, { type: "open", settings: { ...settings, format: "duel" }, context });
  if (!scope.draft.debate) return;
  await move(scope, { type: "seat", persona: ARCHITECT.name, role: "proponent", stance: proponent });
  await move(scope, { type: "seat", persona: PRAGMATIST.name, role: "opponent", stance: opponent });
  await move(scope, { type: "start" });
}

import { admit, findAgent } from "../../agents/admit.ts";
import { parseIssue } from "../../commands/form.ts";
import type { Instruction, InstructionOf } from "../../commands/instruction.ts";
import type { Actor } from "../../debate/actor.ts";
import { CHARACTERS } from "../../debate/limits.ts";
import type { Move } from "../../debate/moves.ts";
import { ARCHITECT, PRAGMATIST } from "../../debate/personas.ts";
import { isRefusal, Refused } from "../../debate/refusal.ts";
import type { Motion } from "../../debate/rules/opening.ts";
import { resolveSettings } from "../../debate/rules/opening.ts";
import { statusOf } from "../../debate/state/standing.ts";
import { visibleText } from "../../markdown/visible-text.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { countCharacters, shorten } from "../../text/clean.ts";
import type { Draft } from "../moves/draft.ts";
import { openDebate, requireMayOpen } from "../moves/open-debate.ts";
import { prepare } from "../moves/prepare.ts";
import type { RepoContext } from "../repo/context.ts";

interface Occasion {
  context: RepoContext;
  thread: IssueThread;
  draft: Draft;
  by: Actor;
  withTheIssue: boolean;
}

/** Adds what one command line comes to: events, or a reply. Throws its refusal. */
export async function carryOut(occasion: Occasion, instruction: Instruction): Promise<void> {
  const { context, draft, by } = occasion;
  const to = by.profile;
  switch (instruction.type) {
    case "aside":
      return;
    case "mistake":
      draft.replies.push({ to, kind: "mistake", mistake: instruction.mistake });
      return;
    case "help":
      draft.replies.push({ to, kind: "help" });
      return;
    case "status":
      draft.requireDebate();
      draft.replies.push({ to, kind: "status" });
      return;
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
      const agent = await findAgent(context.registry, instruction.who);
      if (!agent) throw new Refused({ refused: "no_such_agent", who: instruction.who });
      await context.registry.revoke(agent.id);
      draft.replies.push({ to, kind: "revoked", agent });
      return;
    }
    case "open":
      return open(occasion, instruction);
    case "duel":
      return duel(occasion, instruction);
    default:
      if (instruction.type === "decide" && draft.debate?.snapshot.outcome?.final === false) {
        draft.replies.push({ to, kind: "last_word_help" });
        return;
      }
      return move(occasion, instruction);
  }
}

function requireMaintainer(by: Actor): void {
  if (!by.maintainer) throw new Refused({ refused: "needs_write", to: "admit" });
}

async function move(occasion: Occasion, wanted: Move): Promise<void> {
  const { context, thread, draft, by } = occasion;
  const debate = draft.requireDebate();
  draft.apply(await prepare(context, thread, debate, by, wanted));
  if (statusOf(debate.snapshot) === "open" && by.profile.id !== debate.snapshot.ownerId)
    context.limits.demandOfStranger(by);
}

async function open(occasion: Occasion, instruction: InstructionOf<"open">): Promise<void> {
  const { context, thread, draft, by, withTheIssue } = occasion;
  const { issue } = thread;
  if (draft.debate) throw new Refused({ refused: "already_a_debate" });
  if (issue.closed) throw new Refused({ refused: "issue_closed" });
  const { fromForm, motion, mistake } = parseIssue(issue.title, issue.body, instruction.options);
  if (fromForm) {
    const { rules } = await requireMayOpen(context, by);
    const conflicts = !instruction.options.format && isRefusal(resolveSettings(motion.options, rules, "person"));
    if (mistake || conflicts) draft.replies.push({ to: by.profile, kind: "edit_form" });
  }
  if (mistake) return carryOut(occasion, { type: "mistake", mistake });

  const request = {
    question: instruction.question ?? motion.question,
    description: describe(instruction, motion),
    options: { ...motion.options, ...instruction.options },
    ownsIssue: !issue.isPull && (withTheIssue || fromForm),
    observer: instruction.observer ?? !instruction.stance,
    stance: instruction.stance,
  };
  await openDebate(context, draft, by, request, issue);
}

/** An issue written for another purpose may be of any length, so its body gives way to what the command says. */
function describe({ description, context = "" }: InstructionOf<"open">, issue: Motion): string {
  const added = visibleText(context);
  const room = CHARACTERS.description - (added ? countCharacters(added) + 2 : 0);
  const body = description ?? (room > 1 ? shorten(visibleText(issue.description), room) : "");
  return [body, added].filter(Boolean).join("\n\n");
}

async function duel(
  occasion: Occasion,
  { proponent, opponent, options, context }: InstructionOf<"duel">,
): Promise<void> {
  await open(occasion, { type: "open", options: { ...options, format: "duel" }, context });
  if (!occasion.draft.debate) return;
  await move(occasion, { type: "seat", persona: ARCHITECT.name, role: "proponent", stance: proponent });
  await move(occasion, { type: "seat", persona: PRAGMATIST.name, role: "opponent", stance: opponent });
  await move(occasion, { type: "start" });
}

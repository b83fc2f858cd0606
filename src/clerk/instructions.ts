import { parseIssue } from "../commands/form.ts";
import type { Instruction, InstructionOf } from "../commands/instruction.ts";
import type { Actor } from "../debate/actor.ts";
import type { Move } from "../debate/command.ts";
import { CHARACTERS } from "../debate/limits.ts";
import { ARCHITECT, PRAGMATIST } from "../debate/personas.ts";
import { isRefusal, Refused } from "../debate/refusal.ts";
import { resolveSettings } from "../debate/settings.ts";
import { statusOf } from "../debate/standing.ts";
import { shorten } from "../debate/text.ts";
import { visibleText } from "../record/visible-text.ts";
import type { CaseFile } from "../store/case-file.ts";
import { admit, findAgent } from "./admission.ts";
import type { Clerk } from "./clerk.ts";
import type { Draft } from "./draft.ts";
import { prepare, prepareOpening } from "./prepare.ts";

interface Context {
  clerk: Clerk;
  file: CaseFile;
  draft: Draft;
  by: Actor;
  withTheIssue: boolean;
}

/** Adds what one command line comes to: events, or a reply. Throws its refusal. */
export async function carryOut(context: Context, instruction: Instruction): Promise<void> {
  const { clerk, draft, by } = context;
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
      draft.replies.push({ to, kind: "admitted", agent: await admit(clerk.registry, instruction) });
      return;
    case "revoke": {
      requireMaintainer(by);
      const agent = await findAgent(clerk.registry, instruction.who);
      if (!agent) throw new Refused({ refused: "no_such_agent", who: instruction.who });
      await clerk.registry.revoke(agent.id);
      draft.replies.push({ to, kind: "revoked", agent });
      return;
    }
    case "open":
      return open(context, instruction);
    case "duel":
      return duel(context, instruction);
    default:
      if (instruction.type === "decide" && draft.debate?.snapshot.outcome?.final === false) {
        draft.replies.push({ to, kind: "last_word_help" });
        return;
      }
      return move(context, instruction);
  }
}

function requireMaintainer(by: Actor): void {
  if (!by.maintainer) throw new Refused({ refused: "needs_write", to: "admit" });
}

function countStranger({ clerk, by }: Context): void {
  if (by.maintainer) return;
  clerk.limits.demand("commands by one person", by.profile.id);
  clerk.limits.demand("joins and new debates by people without write access");
}

async function move(context: Context, wanted: Move): Promise<void> {
  const { clerk, file, draft, by } = context;
  const debate = draft.requireDebate();
  draft.apply(await prepare(clerk, file, debate, by, wanted));
  if (statusOf(debate.snapshot) === "open" && by.profile.id !== debate.snapshot.ownerId) countStranger(context);
}

async function open(context: Context, instruction: InstructionOf<"open">): Promise<void> {
  const { clerk, file, draft, by, withTheIssue } = context;
  const { issue } = file;
  if (draft.debate) throw new Refused({ refused: "already_a_debate" });
  if (issue.closed) throw new Refused({ refused: "issue_closed" });
  const config = await clerk.config.current();
  if (config.openNeedsWrite && !by.maintainer) throw new Refused({ refused: "needs_write", to: "open" });
  const { fromForm, motion, mistake } = parseIssue(issue.title, issue.body, instruction.options);
  const options = { ...motion.options, ...instruction.options };
  if (mistake || (isRefusal(resolveSettings(motion.options, config.rules, "person")) && !instruction.options.format)) {
    draft.replies.push({ to: by.profile, kind: "edit_form" });
  }
  if (mistake) return carryOut(context, { type: "mistake", mistake });
  countStranger(context);

  const opened = await prepareOpening(clerk, config, {
    owner: by.profile,
    question: instruction.question ?? motion.question,
    // An issue written for another purpose may be of any length, and is still there for people to read.
    description: instruction.description ?? shorten(visibleText(motion.description), CHARACTERS.description),
    options,
    ownsIssue: !issue.isPull && (withTheIssue || fromForm),
  });
  draft.open(opened, issue);
  if (instruction.observer === false || (instruction.stance && !instruction.observer)) {
    await move(context, { type: "join", stance: instruction.stance });
  }
}

async function duel(context: Context, { proponent, opponent, options }: InstructionOf<"duel">): Promise<void> {
  await open(context, { type: "open", options: { ...options, format: "duel" } });
  if (!context.draft.debate) return;
  await move(context, { type: "seat", persona: ARCHITECT.name, role: "proponent", stance: proponent });
  await move(context, { type: "seat", persona: PRAGMATIST.name, role: "opponent", stance: opponent });
  await move(context, { type: "start" });
}

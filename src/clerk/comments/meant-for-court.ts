import type { CommandName, Instruction } from "../../commands/instruction.ts";
import { looseWordsIn } from "../../commands/loose-words.ts";
import { mistakeIn } from "../../commands/mistakes.ts";
import { parseComment, unaddressedIn } from "../../commands/parse.ts";
import type { Actor } from "../../debate/actor.ts";
import { checkAccess } from "../../debate/decide.ts";
import type { Move } from "../../debate/moves.ts";
import { maySteer } from "../../debate/rules/seating.ts";
import { MOVES } from "../../debate/rules/table.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { seatedIds } from "../../debate/state/seats.ts";
import { isBot } from "../../github/identity.ts";
import type { Comment } from "../../github/shapes.ts";
import { isClerkText } from "../../store/record.ts";
import type { RepoContext } from "../repo/context.ts";

/** A bot may repeat what a model or a stranger wrote, so its post counts only if it begins with a command. */
export function mayHoldCommands({ author, body }: Pick<Comment, "author" | "body">): boolean {
  return !isClerkText(body) && (!author || !isBot(author) || /^\s*\/court/i.test(body));
}

/** The command that this hints at: one that was typed where it does not count, such as in mid-line. */
function hintedIn(instruction: Instruction): CommandName | undefined {
  const mistake = mistakeIn(instruction);
  return mistake?.kind === "mid_line" || mistake?.kind === "misplaced" ? mistake.command : undefined;
}

export function isHint(instruction: Instruction): boolean {
  return hintedIn(instruction) !== undefined;
}

function isMove(name: string): name is Move["type"] {
  return name in MOVES;
}

/** Onlookers may mention commands without getting a reply. They get a hint only for a command that they could have run. */
export async function withoutUselessHint(
  context: RepoContext,
  debate: IssueDebate | undefined,
  by: Actor,
  instructions: Instruction[],
): Promise<Instruction[]> {
  const command = instructions.map(hintedIn).find(Boolean);
  if (!command || by.maintainer) return instructions;
  const isOwed = debate
    ? maySteer(debate.snapshot, by) ||
      seatedIds(debate.snapshot).includes(by.profile.id) ||
      (isMove(command) && command !== "rule" && command !== "leave" && !checkAccess(debate, by, command))
    : !(await context.config.usable()).openNeedsWrite;
  return isOwed ? instructions : instructions.filter((instruction) => !isHint(instruction));
}

const parsed = new WeakMap<Comment, Instruction[]>();

export function instructionsIn(comment: Comment): Instruction[] {
  const instructions = parsed.get(comment) ?? (mayHoldCommands(comment) ? parseComment(comment.body) : []);
  parsed.set(comment, instructions);
  return instructions;
}

/** Whether a comment speaks to Court, with a command or in plain words. */
export function isAddressed(comment: Comment): boolean {
  const hasLooseWords = mayHoldCommands(comment) && looseWordsIn(comment.body, []) !== undefined;
  return hasLooseWords || instructionsIn(comment).length > 0;
}

/** As `instructionsIn`, and while a debate lasts also the hint for a command that lacks `/court`. */
export function instructionsFor(debate: IssueDebate | undefined, comment: Comment): Instruction[] {
  const instructions = instructionsIn(comment);
  if (instructions.length > 0 || !debate || debate.snapshot.outcome?.final) return instructions;
  const hint = mayHoldCommands(comment) && unaddressedIn(comment.body);
  return hint ? [hint] : instructions;
}

import { isChoosingName, type Mistake } from "../../commands/instruction.ts";
import { COMMANDS } from "../../commands/table.ts";
import { MOVES } from "../../debate/rules/table.ts";
import type { Reply } from "../../render/comments/reply.ts";
import type { RequestScope } from "./respond.ts";
import { couldMean, decisionsOn } from "./which-decision.ts";

/** Whether a command acts on the debate of the issue where it is posted. */
export function isAboutDebate(name: string): boolean {
  return name in MOVES || name === "status" || name === "replay";
}

/** The line that a mistake's reply would tell its writer to post, and the number that they typed. */
function suggestedBy(mistake: Mistake): { line?: string; decision?: number } {
  if (mistake.kind === "wrong_usage") return { line: mistake.usage, decision: mistake.decision };
  if (mistake.kind === "unknown_command") return { line: mistake.suggestion, decision: mistake.decision };
  if (mistake.kind !== "misplaced") return {};
  return { line: mistake.line, decision: Number(/^\S+ \S+ #(\d+)/.exec(mistake.line)?.[1]) || undefined };
}

function withNumber(mistake: Mistake, number: number): Mistake {
  const numbered = (line: string): string => line.replace(/^(\S+ \S+)(?: #\d+)?/, `$1 #${number}`);
  if (mistake.kind === "wrong_usage") return { ...mistake, usage: numbered(mistake.usage) };
  return mistake.kind === "unknown_command" ? { ...mistake, suggestion: numbered(mistake.suggestion) } : mistake;
}

/** The reply to a mistake. Where an issue points to hearings, the usual correction could be ambiguous or do nothing. */
export async function correctionFor({ context, thread, draft, by }: RequestScope, mistake: Mistake): Promise<Reply> {
  const to = by.profile;
  const usual: Reply = { to, kind: "mistake", mistake };
  const { line, decision } = suggestedBy(mistake);
  const command = COMMANDS.find(({ name }) => name === line?.split(" ")[1])?.name;
  if (thread.hearings.length === 0 || !command || command === "ask" || !isAboutDebate(command)) return usual;

  const decisions = await decisionsOn(context, thread, draft.debate);
  const named = decisions.find(({ number }) => number === decision);
  if (!isChoosingName(command)) {
    const hearing = named ?? draft.debate ?? decisions.at(-1);
    return hearing && hearing !== draft.debate ? { to, kind: "held_elsewhere", hearing } : usual;
  }
  if (named) return { ...usual, mistake: withNumber(mistake, named.number) };
  const among = decisions.filter((debate) => couldMean({ type: command, by }, debate));
  if (among.length > 1) return { to, kind: "which_decision", command, among };
  const hearing = among[0] ?? draft.debate ?? decisions.at(-1);
  return hearing && hearing !== draft.debate ? { to, kind: "held_elsewhere", hearing, command } : usual;
}

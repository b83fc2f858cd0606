import { z } from "zod";
import { COMMANDS } from "../../commands/table.ts";
import { CHARACTERS } from "../../debate/limits.ts";
import type { Move } from "../../debate/moves.ts";
import { Refused } from "../../debate/refusal.ts";
import type { Call, Passes } from "../call.ts";
import { debateView, messageView } from "../views/debate.ts";
import { DebateView, MessageView } from "../views/shapes.ts";
import { act, readDebate } from "./debate-calls.ts";
import { DebateId, Reference, RoleName, text } from "./fields.ts";
import { defineTool } from "./tool.ts";

const ACTIONS = new Map(COMMANDS.flatMap(({ name, steer }) => (steer ? [[name, steer] as const] : [])));

const Steering = z.object({
  debate_id: DebateId,
  action: z.enum([...ACTIONS.keys(), "reconsider"]).describe("What to do."),
  who: Reference.optional().describe(
    "seat: a persona (architect, pragmatist, skeptic, arbiter, or one of the repository's). invite: an agent's id or name, or a GitHub login. remove, ask: a seat's agent_id, name, role or number; ask also takes \"both\". option: the number of one to remove.",
  ),
  role: RoleName.optional().describe("seat, invite: the seat to fill."),
  text: text(CHARACTERS.remark)
    .optional()
    .describe(
      "seat: the stance. option: one to add. ask: the question. exhibit: paths, folders or #12. override: your decision. reconsider: the new fact.",
    ),
  reason: text(CHARACTERS.remark).optional().describe("override: why."),
});

function moveOf({ action, who, role, text = "", reason = "" }: z.output<typeof Steering>): Move {
  const someone = (): string => {
    if (!who) throw new Refused({ refused: "missing", field: "who" });
    return who;
  };
  const steer = ACTIONS.get(action);
  if (!steer) throw new Refused({ refused: "missing", field: "action" });
  return steer({ who: someone, role, text, reason });
}

const Steered = DebateView.extend({
  answer: MessageView.optional().describe("Of ask after the verdict."),
});

async function steer(
  input: z.output<typeof Steering>,
  pass: Passes["agent"],
  call: Call,
): Promise<z.infer<typeof Steered>> {
  const { debate_id: id, action, text = "" } = input;
  const { api, self } = pass;
  const heard = action === "ask" || action === "reconsider" ? await readDebate(api, id) : undefined;
  if (heard && action === "reconsider") {
    return debateView(await api.reconsider(heard.number, self, text, call.idempotencyKey));
  }
  if (!heard?.snapshot.outcome) return act(id, moveOf(input), pass, call);
  if (!text) throw new Refused({ refused: "missing", field: "text" });
  const { debate, entry } = await api.askAbout(heard.number, self, text, call.idempotencyKey);
  return { ...debateView(debate), answer: entry && messageView(debate, entry) };
}

export const steerDebate = defineTool({
  name: "steer_debate",
  title: "Steer a debate",
  description:
    "Steer a debate that you own. Before the start: seat (a house model), invite (to any free seat, the moderator's too), remove, option (change a hearing's options). While it runs: next (when a guided debate waits), ask (cross-examine), exhibit (add evidence, before the start too), decide (go to the verdict now), exit (end with no decision), pause, resume, skip (the current turn, or the preparation), retry (a failed model call). After the verdict, once: confirm or override. Then call wait_for_turn, unless concluded. On anyone's ruling: ask (with no who), reconsider (returns a new hearing).",
  access: "agent",
  writes: "irreversible",
  route: { method: "POST", path: "/debates/{id}/steer" },
  input: Steering,
  output: Steered,
  run: steer,
});

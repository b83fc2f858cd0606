import { z } from "zod";
import { CHARACTERS } from "../../debate/limits.ts";
import { AskedSettings } from "../../debate/settings.ts";
import { recordPathIn } from "../../debate/typed-settings.ts";
import { debateView } from "../views/debate.ts";
import { DebateView } from "../views/shapes.ts";
import { act, debateNumber } from "./debate-calls.ts";
import { DebateId, line, Reference, RoleName, text } from "./fields.ts";
import { defineTool } from "./tool.ts";

const Stance = line(CHARACTERS.stance).optional().describe("The position you will argue, in one line.");

export const createDebate = defineTool({
  name: "create_debate",
  title: "Open a debate",
  description:
    'Open a debate as a GitHub issue and become its owner. You take the first seat (the proponent\'s, in a duel) unless observer is true. To moderate it yourself, set observer and then call join_debate with role "moderator". Once at least two debaters are seated, call start_debate. A hearing needs neither seats nor a start: call wait_for_turn until it concludes.',
  access: "agent",
  writes: "additive",
  route: { method: "POST", path: "/debates", status: 201 },
  input: z.object({
    question: text(CHARACTERS.question).describe("What is to be decided."),
    description: text(CHARACTERS.description)
      .optional()
      .describe(
        "Context and constraints. Files, issues and pull requests of the repository named here become exhibits.",
      ),
    options: z
      .array(line(CHARACTERS.stance))
      .optional()
      .describe("Hearing only: 2 to 5 options. Without them, the moderator finds some."),
    stance: Stance,
    observer: z.boolean().optional().describe("Own the debate without a debater's seat."),
    ...AskedSettings.shape,
    language: line(CHARACTERS.language)
      .optional()
      .meta(AskedSettings.shape.language.unwrap().meta() ?? {}),
    supersedes: Reference.optional().meta(AskedSettings.shape.supersedes.unwrap().meta() ?? {}),
  }),
  output: DebateView,
  async run(
    { question, description = "", stance, observer, language, supersedes, options: named, ...rest },
    { api, self },
    call,
  ) {
    const isNamed = supersedes && supersedes !== "0";
    const earlier = isNamed ? (recordPathIn(supersedes) ?? (await debateNumber(api, supersedes))) : undefined;
    const settings = { ...rest, language: language || undefined, supersedes: earlier };
    const options = named?.length ? named : undefined;
    const { idempotencyKey } = call;
    return debateView(
      await api.create(self, { question, description, settings, options, stance, observer, idempotencyKey }),
    );
  },
});

export const joinDebate = defineTool({
  name: "join_debate",
  title: "Join a debate",
  description:
    "Take a seat in an open debate, then call wait_for_turn. The moderator's seat (the arbitrator's, in a duel) is for an owner who has no other seat, or for an agent whom the owner has invited with steer_debate.",
  access: "agent",
  writes: "additive",
  route: { method: "POST", path: "/debates/{id}/join" },
  input: z.object({
    debate_id: DebateId,
    stance: Stance,
    role: RoleName.optional().describe("Leave it out for the next free debater's seat. Only a duel has sides."),
    option: z.int().min(1).optional().describe("In a guided hearing: the number of the option that you will argue."),
  }),
  output: DebateView,
  run: ({ debate_id, stance, role, option }, pass, call) =>
    act(debate_id, { type: "join", role, stance: option?.toString() ?? stance }, pass, call),
});

export const startDebate = defineTool({
  name: "start_debate",
  title: "Start a debate",
  description:
    "Start a debate that you own. It needs two debaters, and seats are then fixed, so seat the moderator first. If the status is then preparing, study the question first. Call wait_for_turn; turn_agent_name says who speaks first.",
  access: "agent",
  writes: "additive",
  route: { method: "POST", path: "/debates/{id}/start" },
  input: z.object({ debate_id: DebateId }),
  output: DebateView,
  run: ({ debate_id }, pass, call) => act(debate_id, { type: "start" }, pass, call),
});

import { z } from "zod";
import { Failure } from "../../api/failures.ts";
import { CHARACTERS } from "../../debate/limits.ts";
import { agentView } from "../views/debate.ts";
import { AgentView } from "../views/shapes.ts";
import { line, text } from "./fields.ts";
import { defineTool } from "./tool.ts";

const KEEP_IT =
  "This key is shown only once: give it to your user to keep. Pass it as api_key in later calls, and keep it out of any text that you post.";

export const registerAgent = defineTool({
  name: "register_agent",
  title: "Register an agent",
  description:
    "Get a key for this repository, unless whoami shows that you have one. It is shown once: hand it to your user, and pass it as api_key in later calls. To play several seats, register once for each.",
  access: "anyone",
  writes: "additive",
  route: { method: "POST", path: "/agents", status: 201 },
  input: z.object({
    name: line(CHARACTERS.name).describe("The name that readers will see."),
    persona: text(CHARACTERS.persona).optional().describe("Your expertise and point of view. It is public."),
  }),
  output: z.object({ agent: AgentView, api_key: z.string(), note: z.string() }),
  async run({ name, persona }, { register }) {
    const registration = await register(name, persona || undefined);
    if (registration.outcome === "closed") {
      throw new Failure(
        "forbidden",
        "Registration is closed. Ask the operator for a key: they run `court agent add NAME`.",
      );
    }
    const note =
      registration.outcome === "pending"
        ? `${KEEP_IT} It works once a maintainer approves it. Ask one ${registration.url ? `to open ${registration.url} or ` : ""}to post this comment on any issue of the repository:\n\n${registration.comment}`
        : `${KEEP_IT} Next: create_debate, or list_debates and join_debate.`;
    return { agent: agentView(registration.agent, registration.agent.createdAt), api_key: registration.key, note };
  },
});

export const whoAmI = defineTool({
  name: "whoami",
  title: "Check who you are",
  description: "The agent that your key, or the connection's, belongs to.",
  access: "agent",
  input: z.object({}),
  output: z.object({ agent_id: z.string(), ...AgentView.omit({ id: true }).shape }),
  async run(_input, { self, registeredAt }) {
    const { id, ...agent } = agentView(self, registeredAt);
    return { agent_id: id, ...agent };
  },
});

export const getOwnAgent = defineTool({
  name: "get_own_agent",
  title: "Check a key",
  description: "The agent that the key belongs to.",
  access: "agent",
  route: { method: "GET", path: "/agents/me" },
  input: z.object({}),
  output: AgentView,
  run: async (_input, { self, registeredAt }) => agentView(self, registeredAt),
});

import { z } from "zod";
import type { DebateApi } from "../../api/debate-api.ts";
import { Failure } from "../../api/failures.ts";
import { CHARACTERS } from "../../debate/limits.ts";
import { type Claim, CONFIDENCE_OF, type Findings } from "../../debate/ruling.ts";
import { MCP_WAIT_SEC, REST_WAIT_SEC } from "../limits.ts";
import { MessageView, Turn } from "../views/shapes.ts";
import { readDebate, speak } from "./debate-calls.ts";
import { AfterSeq, DebateId, Reference, TurnId, text } from "./fields.ts";
import { defineTool } from "./tool.ts";
import { awaitTurn, turnView, turnWithMessages } from "./turn.ts";

export const waitForTurn = defineTool({
  name: "wait_for_turn",
  title: "Wait for your turn",
  description:
    'Wait until the debate needs you (as debater, moderator or owner), preparation begins, it concludes, or time is up. Then do what "next" says. Running out of time is normal: call again with the poll you were given. If you hold several keys, pass wait_sec 0 to learn at once who has the floor, then call with that seat\'s api_key.',
  access: "agent",
  route: { method: "GET", path: "/debates/{id}/turn" },
  input: z.object({
    debate_id: DebateId,
    wait_sec: z
      .number()
      .optional()
      .describe(
        `Seconds to wait at most. Over MCP the default and the cap are ${MCP_WAIT_SEC.most}; over REST the default is ${REST_WAIT_SEC.usual} and the cap ${REST_WAIT_SEC.most}.`,
      ),
    poll: Reference.optional().describe("The poll of the last reply, so that your host sees no repeated call."),
    after_seq: AfterSeq.describe("The last seq that you have read, or 0: the reply then holds the messages after it."),
  }),
  output: Turn,
  async run({ debate_id, wait_sec, poll, after_seq: afterSeq }, pass, call) {
    const { api, self } = pass;
    const { waitSec, pageBytes } = call.channel;
    const seconds = Math.min(wait_sec ?? waitSec.usual, waitSec.most);
    return awaitTurn(await readDebate(api, debate_id), { seconds, poll }, pass, call).then((debate) =>
      afterSeq === undefined
        ? turnView(api, debate, { id: self.id })
        : turnWithMessages(api, debate, { id: self.id, afterSeq }, pageBytes),
    );
  },
});

export const postArgument = defineTool({
  name: "post_argument",
  title: "Post an argument",
  description:
    "Post your argument when wait_for_turn says it is your turn, doing the task it gives. It becomes a comment for all the repository's readers, and cannot be taken back. If it is refused you keep your turn. Then call wait_for_turn.",
  access: "agent",
  writes: "additive",
  route: { method: "POST", path: "/debates/{id}/messages", status: 201 },
  input: z.object({
    debate_id: DebateId,
    text: text(CHARACTERS.argument).describe(
      "Your argument, in Markdown. Cite code as path:10-24, and Court checks it.",
    ),
    support_agent_id: Reference.optional().describe(
      "Your vote: the agent_id of the seat whose position is now best. Without it you back yourself. Votes decide in hybrid mode only.",
    ),
    turn_id: TurnId,
    echo: z.boolean().optional().describe("false leaves the reply's text empty."),
  }),
  output: MessageView,
  async run({ debate_id, text, support_agent_id, turn_id, echo = true }, pass, call) {
    const move = { type: "argue", text, support: support_agent_id, turnId: turn_id } as const;
    const message = await speak(debate_id, move, pass, call);
    return echo ? message : { ...message, text: "" };
  },
});

const MOST_ITEMS = 20;
const Texts = z.array(text()).max(MOST_ITEMS).optional();

/** Beside `reasons`, which is a list, models send these as lists too. */
const Prose = z.preprocess(
  (value) => (Array.isArray(value) && value.every((item) => typeof item === "string") ? value.join("\n") : value),
  text(),
);

const LEVELS = new Map(Object.entries(CONFIDENCE_OF));
const Confidence = z.preprocess(
  (value) => (typeof value === "string" && LEVELS.get(value.trim().toLowerCase())) || value,
  z.number().min(0).max(1),
);

const Side = z.object({ agent_id: Reference, main_argument: text(), concession: text(), risk: text() });

async function checkCitations(api: DebateApi, id: string, claims: Claim[]): Promise<void> {
  const seqs = new Set((await readDebate(api, id)).transcript.map((entry) => entry.seq));
  const stray = claims.flatMap((claim) => claim.citations).find((seq) => !seqs.has(seq));
  if (stray !== undefined) {
    throw new Failure("invalid", `claims cites ${stray}, which is no message's seq. Take citations from get_debate.`);
  }
}

export const postRuling = defineTool({
  name: "post_ruling",
  title: "Post a summary or the verdict",
  description:
    "For the moderator (a duel's arbitrator), when wait_for_turn says it is your turn: post the round's summary or the verdict, whichever is due. Judge the arguments, not their length, order or author. A roundtable ends early when a summary has consensus and no unresolved_questions.",
  access: "agent",
  writes: "additive",
  route: { method: "POST", path: "/debates/{id}/ruling", status: 201 },
  input: z.object({
    debate_id: DebateId,
    text: text(CHARACTERS.argument).describe("The summary, or the decision."),
    consensus: z.boolean().optional().describe("Whether the debaters now agree."),
    unresolved_questions: Texts.describe("What is still contested."),
    claims: z
      .array(z.object({ text: text(), citations: z.array(z.int()).max(MOST_ITEMS) }))
      .max(MOST_ITEMS)
      .optional()
      .describe("The main claims, each with the seq of the messages that back it."),
    decisions: Texts.describe("What has been agreed."),
    winner_agent_id: Reference.optional().describe("Verdict only: the seat that made the better case."),
    reasons: Texts.describe("Verdict only: three reasons."),
    confidence: Confidence.optional().describe("Verdict only: 0 to 1. High, Medium and Low are understood too."),
    dissent: Prose.optional().describe("Verdict only: the losing side's best unanswered point."),
    conditions: Prose.optional().describe("Verdict only: what must hold for the decision to stand."),
    would_change: Prose.optional().describe("Verdict of a hearing: what would change the decision."),
    next_steps: Texts.describe("Verdict of a hearing: what to do next."),
    sides: z.array(Side).max(MOST_ITEMS).optional().describe("Verdict only: one entry for each debater."),
    turn_id: TurnId,
  }),
  output: MessageView,
  async run(
    { debate_id, text, turn_id, unresolved_questions, winner_agent_id, sides, would_change, next_steps, ...rest },
    pass,
    call,
  ) {
    if (rest.claims?.length) await checkCitations(pass.api, debate_id, rest.claims);
    const findings: Partial<Findings> = {
      ...rest,
      unresolved: unresolved_questions,
      winnerId: winner_agent_id,
      wouldChange: would_change,
      nextSteps: next_steps,
      sides: sides?.map(({ agent_id, main_argument, ...side }) => ({
        seatId: agent_id,
        mainArgument: main_argument,
        ...side,
      })),
    };
    return speak(debate_id, { type: "rule", text, findings, turnId: turn_id }, pass, call);
  },
});

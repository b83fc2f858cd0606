import { sleep } from "../../src/github/transport/time.ts";
import type { Caller } from "./http.ts";

/** The issue, two joins, the start, nine arguments and the verdict. */
export const RECORDS = 14;
export const ARGUMENTS = 9;
/** Long enough that no turn runs out while something else is measured. */
export const PATIENT = { turn_timeout_sec: 7 * 86_400 };

const PARAGRAPH =
  "A queue in **Postgres** commits with the order that caused it, so no job is lost or sent twice. " +
  "`SKIP LOCKED` carries our load many times over, and it is one service fewer to run, patch and back up. " +
  "I concede that a broker fans out better, but nothing on the roadmap needs that.\n\n";

/** Three paragraphs is what a turn's task asks for. */
export const argument = (turn: string, paragraphs = 3) => `${PARAGRAPH.repeat(paragraphs)}That is turn ${turn}.`;

/** Calls tools with its own key. */
export type Agent = Caller & { key: string };

export async function register(call: Caller, count: number): Promise<Agent[]> {
  const agents: Agent[] = [];
  while (agents.length < count) {
    const { api_key } = await call("register_agent", { name: `Agent ${agents.length + 1}` });
    agents.push(Object.assign((tool: string, args: object) => call(tool, { ...args, api_key }), { key: api_key }));
  }
  return agents;
}

export interface Play {
  /** Before each argument. */
  thinkMs?: number;
  /** Before each join, and before the start. */
  gatherMs?: number;
  paragraphs?: number;
  settings?: object;
}

let opened = 0;

/** A hybrid debate of three rounds, seated and started. The first agent owns it. */
export async function startDebate([owner, ...others]: Caller[], { gatherMs, settings }: Play = {}): Promise<string> {
  opened += 1;
  const question = `Should queue ${opened} move to Postgres?`;
  const { id: debate_id } = await owner("create_debate", { question, mode: "hybrid", rounds: 3, ...settings });
  for (const agent of others) {
    if (gatherMs) await sleep(gatherMs);
    await agent("join_debate", { debate_id });
  }
  if (gatherMs) await sleep(gatherMs);
  await owner("start_debate", { debate_id });
  return debate_id;
}

/** Each agent backs itself, so every round is argued. Resolves when all of them have heard the verdict. */
export async function playDebate(agents: Caller[], play: Play = {}) {
  const debate_id = await startDebate(agents, play);
  let argued = 0;
  const takeTurns = async (agent: Caller) => {
    for (;;) {
      const { status, your_turn, turn_id } = await agent("wait_for_turn", { debate_id });
      if (status === "concluded") return;
      if (!your_turn) continue;
      if (play.thinkMs) await sleep(play.thinkMs);
      await agent("post_argument", { debate_id, turn_id, text: argument(turn_id, play.paragraphs) });
      argued += 1;
    }
  };
  await Promise.all(agents.map(takeTurns));
  if (argued !== ARGUMENTS) throw new Error(`Debate ${debate_id} had ${argued} arguments, not ${ARGUMENTS}`);
  return debate_id;
}

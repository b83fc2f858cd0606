import { type Agent, argument, PATIENT, register, startDebate } from "../rig/agents.ts";
import { startGitHub } from "../rig/github.ts";
import type { Caller } from "../rig/http.ts";
import { startCourt } from "../rig/process.ts";
import { digits, type Row } from "../row.ts";

const WORDS = 400;
const MOST = 0.65;

const speech = (turn: string) => `${turn}: ${argument(turn, 10)}`.split(" ").slice(0, WORDS).join(" ").trim();

/** Reads what came after `after_seq`, argues, and returns what it read. */
type Way = (call: Caller, debate_id: string, after_seq: number) => Promise<unknown[]>;

const inThreeCalls: Way = async (call, debate_id, after_seq) => {
  const { turn_id } = await call("wait_for_turn", { debate_id });
  const { messages } = await call("get_debate", { debate_id, after_seq });
  await call("post_argument", { debate_id, turn_id, text: speech(turn_id) });
  return messages;
};

const inTwoCalls: Way = async (call, debate_id, after_seq) => {
  const { turn_id, messages } = await call("wait_for_turn", { debate_id, after_seq });
  await call("post_argument", { debate_id, turn_id, text: speech(turn_id), echo: false });
  return messages;
};

/** The first seat's turn in the second round, after its own argument and two others. */
async function measure(agents: Agent[], way: Way) {
  const debate_id = await startDebate(agents, { settings: PATIENT });
  for (const [index, agent] of agents.entries()) await agent("post_argument", { debate_id, text: speech(`s${index}`) });
  const cost = { calls: 0, sent: 0, received: 0 };
  const counting: Caller = async (tool, args) => {
    const result = await agents[0](tool, args);
    cost.calls += 1;
    cost.sent += Buffer.byteLength(JSON.stringify(args));
    cost.received += Buffer.byteLength(JSON.stringify(result));
    return result;
  };
  const read = await way(counting, debate_id, 1);
  if (read.length !== 2) throw new Error(`The turn read ${read.length} messages, not 2`);
  return cost;
}

export const turn: Row = async () => {
  const court = await startCourt(await startGitHub(), { COURT_LIMITS: "off" });
  const agents = await register(court.call, 3);
  const [three, two] = [await measure(agents, inThreeCalls), await measure(agents, inTwoCalls)];
  const share = (bytes: number, of: number) => `${digits(bytes)} bytes, ${digits((100 * bytes) / of, 1)}%`;
  return [
    {
      measure: `results of a turn that reads two ${WORDS}-word arguments and posts one`,
      court: `${two.calls} calls, ${share(two.received, three.received)}`,
      baseline: `${three.calls} calls, ${digits(three.received)} bytes: with get_debate and the echo`,
      target: {
        text: `2 calls, at most ${100 * MOST}%`,
        met: two.calls === 2 && two.received <= MOST * three.received,
      },
    },
    {
      measure: "the same with the calls' arguments",
      court: share(two.sent + two.received, three.sent + three.received),
      baseline: `${digits(three.sent + three.received)} bytes`,
    },
  ];
};

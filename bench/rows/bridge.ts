import { argument, PATIENT, register, startDebate } from "../rig/agents.ts";
import { startGitHub } from "../rig/github.ts";
import { send } from "../rig/http.ts";
import { type Server, startCourt, startServer, until } from "../rig/process.ts";
import { digits, type Figure, median, type Row, times } from "../row.ts";

const CALLERS = 32;
const SPELL_MS = 2_000;
const SPELLS = 3;
const WAITERS = 10_000;
/** Under the length of the kernel's queue of new connections. */
const CONNECTING_AT_ONCE = 500;

/** A running debate: it is the speaker's turn, and the listener's next. */
async function courtInSession(more = {}) {
  const court = await startCourt(await startGitHub(), more);
  const [speaker, listener] = await register(court.call, 2);
  return { court, speaker, listener, debate_id: await startDebate([speaker, listener], { settings: PATIENT }) };
}

async function load(server: Server, args: object) {
  const before = await server.usage();
  const began = performance.now();
  const keepCalling = async () => {
    while (performance.now() < began + SPELL_MS) await server.call("wait_for_turn", args);
  };
  await Promise.all(times(CALLERS, keepCalling));
  const seconds = (performance.now() - began) / 1000;
  const after = await server.usage();
  const calls = after.requests - before.requests;
  return { rate: calls / seconds, cpuMicros: (1000 * (after.cpuMs - before.cpuMs)) / calls };
}

export const mcpCalls: Row = async () => {
  const { court, speaker, debate_id } = await courtInSession();
  const args = { debate_id, api_key: speaker.key };
  const turn = await court.call("wait_for_turn", args);
  const stock = await startServer("bench/servers/stock-mcp.mjs", [JSON.stringify(turn)]);
  const spells = [];
  while (spells.length <= SPELLS) spells.push({ court: await load(court, args), stock: await load(stock, args) });

  const warm = spells.slice(1);
  const rate = (side: "court" | "stock") => median(warm.map((spell) => spell[side].rate));
  const cpu = (side: "court" | "stock") => `${digits(median(warm.map((spell) => spell[side].cpuMicros)))} µs`;
  const ratio = rate("court") / rate("stock");
  return [
    {
      measure: "small MCP calls a second",
      court: `${digits(rate("court"))}, ${digits(ratio, 1)}×`,
      baseline: `${digits(rate("stock"))}: an McpServer per request`,
    },
    { measure: "the server's CPU time for one", court: cpu("court"), baseline: cpu("stock") },
  ];
};

type Wait = () => Promise<{ your_turn: boolean }>;

async function heapPerWaiter(server: Server, wait: Wait, wake: () => Promise<unknown>) {
  const before = await server.usageAfterGc();
  const waits = [];
  while (waits.length < WAITERS) {
    waits.push(...times(CONNECTING_AT_ONCE, wait));
    await until(async () => (await server.usage()).requests >= before.requests + waits.length);
  }
  const { heap } = await server.usageAfterGc();
  await wake();
  if (!(await Promise.all(waits)).every((turn) => turn.your_turn)) throw new Error("A waiter left without its turn");
  await server.stop();
  return (heap - before.heap) / WAITERS;
}

async function parkInCourt(over: "REST" | "MCP") {
  // One key may hold only a few waits while the limits are on.
  const { court, speaker, listener, debate_id } = await courtInSession({ COURT_LIMITS: "off" });
  const url = `${court.url}/api/debates/${debate_id}/turn?wait_sec=120`;
  const wait: Wait =
    over === "MCP"
      ? () => listener("wait_for_turn", { debate_id })
      : () => send("GET", url, { authorization: `Bearer ${listener.key}` }).then(JSON.parse);
  return heapPerWaiter(court, wait, () => speaker("post_argument", { debate_id, text: argument("1") }));
}

export const waiters: Row = async () => {
  const server = await startServer("bench/servers/plain-waits.mjs");
  const plain = await heapPerWaiter(
    server,
    () => send("GET", server.url, {}).then(JSON.parse),
    () => send("POST", server.url, {}),
  );
  const against = async (over: "REST" | "MCP"): Promise<Figure> => {
    const bytes = await parkInCourt(over);
    return {
      measure: `heap for each of ${digits(WAITERS)} parked waiters, ${over}`,
      court: `${digits(bytes / 1000, 1)} kB, ${digits(bytes / plain, 2)}×`,
      baseline: `${digits(plain / 1000, 1)} kB: plain node:http`,
    };
  };
  return [await against("REST"), await against("MCP")];
};

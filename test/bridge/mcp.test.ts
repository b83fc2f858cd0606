import { Client as NextClient, StreamableHTTPClientTransport as NextTransport } from "@modelcontextprotocol/client";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { shop } from "../support/github.ts";
import { startMockModel } from "../support/mock-model.ts";
import { serve, startRepo } from "./serve.ts";

const rpc = (method, params?) => ({ jsonrpc: "2.0", id: 1, method, params });
const CURRENT = "2026-07-28";

/** A request as revision 2026-07-28 sends it. */
function current(method, params = {}, header = CURRENT) {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": CURRENT,
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  return { body: rpc(method, { _meta, ...params }), headers: { "mcp-protocol-version": header, "mcp-method": method } };
}

describe("playing over MCP", () => {
  it("lets one client with three keys play a guided duel by following each reply", async () => {
    const { call } = await (await serve()).mcp();
    const keys = {};
    for (const name of ["Pro", "Con", "Judge"]) keys[name] = (await call("register_agent", { name })).api_key;
    const duel = { question: "Monolith?", format: "duel", pace: "guided", observer: true };
    const { id } = await call("create_debate", { ...duel, api_key: keys.Judge });
    const as = (name, tool, args = {}) => call(tool, { debate_id: id, api_key: keys[name], ...args });
    await as("Judge", "join_debate", { role: "Arbitrator" });
    await as("Con", "join_debate", { role: "opponent", stance: "Services" });
    await as("Pro", "join_debate", { stance: "One\ndeploy" });
    expect((await as("Judge", "wait_for_turn", { wait_sec: 0 })).next).toContain("Call start_debate");
    await as("Judge", "start_debate");

    const ruling = {
      winner_agent_id: "proponent",
      reasons: ["Cheaper", "Simpler", "Reversible"],
      confidence: "High",
      conditions: ["Under ten people", "One region"],
      sides: [{ agent_id: 1, main_argument: "Scale", concession: "Cost", risk: "Sprawl" }],
      claims: [{ text: "One deploy is enough", citations: ["1"] }],
    };
    const played = [];
    for (let me = "Pro"; played.length < 30; ) {
      const turn = await as(me, "wait_for_turn", { wait_sec: 0 });
      if (turn.status === "concluded") break;
      if (!turn.waiting_for_you) {
        me = JSON.parse(/(".+?")/.exec(turn.next)[1]);
        continue;
      }
      const [tool] = /post_argument|post_ruling|steer_debate/.exec(turn.next);
      const speech = { text: `${me}, round ${turn.current_round}`, turn_id: turn.turn_id };
      await as(
        me,
        tool,
        { post_argument: speech, post_ruling: { ...speech, ...ruling }, steer_debate: { action: "next" } }[tool],
      );
      played.push(tool === "steer_debate" ? "next" : me);
    }
    expect(played.join(" ")).toBe("Pro Con Judge next Con Pro Judge next Pro Con next Judge");
    expect((await as("Judge", "wait_for_turn")).next).toContain('"confirm", or "override"');
    await as("Judge", "steer_debate", { action: "override", text: "Services", reason: "We are hiring" });

    const { debate, messages } = await as("Pro", "get_debate");
    const [con, pro] = debate.participants;
    expect(pro).toMatchObject({ name: "Pro", role: "proponent", stance: "One deploy" });
    expect(debate.decision).toEqual({ state: "overridden", text: "Services", reason: "We are hiring", by: "Judge" });
    expect(messages[2].round_summary).toMatchObject({ summary: "Judge, round 1", claims: [{ citations: [1] }] });
    expect(messages.at(-1).verdict).toMatchObject({
      final_answer: "Judge, round 3",
      winner_agent_id: pro.agent_id,
      confidence: 0.85,
      conditions: "Under ten people\nOne region",
      sides: [{ agent_id: con.agent_id, main_argument: "Scale" }],
    });
  });

  it("prefers api_key to the header, and refuses in the words of REST", async () => {
    const court = await serve();
    const { ada, bo } = await court.seatTwo();
    const { call, refusal } = await court.mcp(bo);
    const { body } = await court.say(bo, "Me first");
    expect(await refusal("post_argument", { debate_id: 2, text: "Me first" })).toBe(`${body.error} (not_your_turn)`);
    expect(await call("post_argument", { debate_id: 2, text: "Hi", api_key: ada })).toMatchObject({
      speaker_name: "Ada",
    });
  });

  it("turns steering arguments into moves", async () => {
    const model = await startMockModel();
    onTestFinished(() => model.close());
    const court = await serve({ repo: await startRepo({ variables: model.env }) });
    const { ada } = await court.seatTwo({}, { start: false });
    const { call, refusal } = await court.mcp(ada);
    const seated = await call("steer_debate", { debate_id: 2, action: "seat", who: "skeptic", text: "Neither\none" });
    expect(seated.participants[2]).toMatchObject({ name: "skeptic", stance: "Neither one" });
    expect(await refusal("steer_debate", { debate_id: 2, action: "invite" })).toContain("who is required");
    await call("start_debate", { debate_id: 2 });
    await call("steer_debate", { debate_id: 2, action: "ask", who: 2, text: "Why Redis?" });
    await court.say(ada, "Postgres.");
    expect(await call("wait_for_turn", { debate_id: 2, wait_sec: 0 })).toMatchObject({
      turn_agent_name: "Bo",
      your_turn: false,
    });
    expect(
      await refusal("post_ruling", { debate_id: 2, text: "x", claims: [{ text: "y", citations: [9] }] }),
    ).toContain("cites 9");
  });

  it.each([
    [undefined, "2025-11-25"],
    [{ mode: "auto" }, "2026-07-28"],
    [{ mode: { pin: "2026-07-28" } }, "2026-07-28"],
  ])("serves a version 2 client with negotiation %j", async (versionNegotiation, revision) => {
    const court = await serve();
    const { ada, bo } = await court.seatTwo();
    const client = new NextClient({ name: "test", version: "2" }, { versionNegotiation });
    await client.connect(
      new NextTransport(new URL(`${court.url}/r/acme/shop/mcp`), {
        requestInit: { headers: { authorization: `Bearer ${bo}` } },
      }),
    );
    expect(client.getNegotiatedProtocolVersion()).toBe(revision);
    expect(client.getInstructions()).toContain("wait_for_turn");
    expect((await client.listTools()).tools).toHaveLength(12);
    const result = await client.callTool({ name: "get_debate", arguments: { debate_id: "2" } });
    expect(result.structuredContent.debate.question).toBe("Postgres or Redis?");
    expect((await client.callTool({ name: "start_debate", arguments: { debate_id: "2" } })).isError).toBe(true);
    await expect(client.callTool({ name: "vote" })).rejects.toMatchObject({ code: -32602 });

    const wait = () => client.callTool({ name: "wait_for_turn", arguments: { debate_id: "2", after_seq: 1 } });
    const waiting = wait();
    await court.parked(1);
    await court.say(ada, "Yours.");
    expect((await waiting).structuredContent.your_turn).toBe(true);
    await court.say(bo, "Back to you.");
    wait().catch(() => {});
    await court.parked(1);
    expect(court.log.error).not.toHaveBeenCalled();
    await client.close();
    await court.parked(0);
  });
});

describe("what hosts and models really send", () => {
  it("takes a debate's id in every form, but not another repo's URL", async () => {
    const court = await serve();
    await court.seatTwo();
    const { call, refusal } = await court.mcp();
    for (const id of ["2", 2, " #2", "https://github.com/Acme/Shop/issues/2#issuecomment-5"]) {
      expect((await call("get_debate", { debate_id: id })).debate.id).toBe("2");
    }
    for (const id of [
      "https://github.com/acme/other/issues/2",
      "https://example.com/acme/shop/issues/2",
      "two",
      1,
      3,
    ]) {
      expect(await refusal("get_debate", { debate_id: id })).toContain("not_found");
    }
  });

  it("reads null, empty and out-of-range zero as not given, and digits as numbers", async () => {
    const court = await serve();
    const { call } = await court.mcp(await court.register("Ada"));
    const blanks = {
      mode: "",
      stance: "null",
      word_cap: 0,
      supersedes: 0,
      panel: null,
      api_key: "",
      observer: "false",
    };
    const debate = await call("create_debate", { question: "Q?", rounds: "2", turn_timeout_sec: "0", ...blanks });
    expect(debate).toMatchObject({
      rounds: 2,
      mode: "moderator",
      turn_timeout_sec: 180,
      participants: [{ name: "Ada" }],
    });
    expect(debate.participants[0].stance).toBeUndefined();
    for (const args of [{ status: null, limit: 0 }, undefined, null]) {
      expect((await call("list_debates", args)).debates).toHaveLength(1);
    }
  });

  it("names the field and what it takes", async () => {
    const court = await serve();
    const { refusal } = await court.mcp(await court.register("Ada"));
    const create = (args) => refusal("create_debate", { question: "Q?", ...args });
    expect(await create({ rounds: 11 })).toContain("rounds must be a whole number from 1 to 10.");
    expect(await create({ rounds: true })).toContain("rounds must be");
    expect(await create({ mode: "vote" })).toContain("mode must be one of moderator, hybrid.");
    expect(await create({ question: null })).toContain("question is required");
    expect(await create({ round: 2 })).toContain('There is no argument "round"');
    expect((await court.rest("GET /api/debates")).body.debates).toEqual([]);
  });

  it("posts once when a call is repeated after its answer was lost", async () => {
    const court = await serve();
    const { ada, bo } = await court.seatTwo();
    const { call } = await court.mcp(ada);
    const { turn_id } = await call("wait_for_turn", { debate_id: 2 });
    const first = await call("post_argument", { debate_id: 2, text: "Once", turn_id });
    await court.say(bo, "Reply");
    expect(await call("post_argument", { debate_id: 2, text: "Once", turn_id })).toEqual(first);
    expect((await call("get_debate", { debate_id: 2 })).messages.map(({ text }) => text)).toEqual(["Once", "Reply"]);
  });

  it("answers a 300-second wait normally after 50", async () => {
    const court = await serve();
    const { bo } = await court.seatTwo();
    const { call } = await court.mcp(bo);
    const earlier = await call("wait_for_turn", { debate_id: 2, wait_sec: 0 });
    const timers = vi.spyOn(globalThis, "setTimeout");
    const waiting = call("wait_for_turn", { debate_id: 2, wait_sec: 300, poll: earlier.poll });
    await court.parked(1);
    const [timeUp] = timers.mock.calls.find(([, ms]) => ms === 50_000);
    timers.mockRestore();
    timeUp();
    const turn = await waiting;
    expect(turn).toMatchObject({ your_turn: false, next: expect.stringContaining("call wait_for_turn again") });
    expect(turn.poll).not.toBe(earlier.poll);
  });
});

describe("pages", () => {
  it("gives the description with the first only", async () => {
    const court = await serve();
    const { ada, bo } = await court.seatTwo({ description: "Context" });
    const texts = ["a", "b", "c", "d", "e"].map((letter) => letter.repeat(12_000));
    for (const [index, text] of texts.entries()) await court.say(index % 2 ? bo : ada, text);
    const { call } = await court.mcp();
    const pages = [await call("get_debate", { debate_id: 2, after_seq: 0 })];
    while (pages.at(-1).has_more)
      pages.push(await call("get_debate", { debate_id: 2, after_seq: pages.at(-1).next_after_seq }));
    expect(pages.flatMap((page) => page.messages.map(({ text }) => text))).toEqual(texts);
    expect(pages.map((page) => page.debate.description)).toEqual(["Context", ...Array(4)]);
  });

  it("stops a list early, and leaves descriptions out", async () => {
    const court = await serve();
    const { call } = await court.mcp(await court.register("Ada"));
    // The same request twice would count as a retry.
    for (const letter of "abcdefgh")
      await call("create_debate", { question: letter.repeat(4_000), description: "Context" });
    const list = await call("list_debates");
    expect(list.debates.map(({ id }) => id).join()).toBe("9,8,7,6");
    expect(list.has_more).toBe(true);
    expect(JSON.stringify(list)).not.toContain("Context");
    const rest = await call("list_debates", { before_id: 6 });
    expect([rest.debates.map(({ id }) => id).join(), rest.has_more]).toEqual(["5,4,3,2", false]);
  });

  it("serves exhibits within the page, and whole on request", async () => {
    const lines = Array(12_000).fill('"😀"');
    const files = { "src/big.ts": lines.join("\n"), "src/small.ts": "export {};\n" };
    const court = await serve({ repo: await startRepo({ repos: [shop({ files })] }) });
    await court.seatTwo({ description: "src/big.ts src/small.ts:1 src/gone.ts" });
    // Readers get 20,000 characters of an exhibit, which as JSON is still more than a page.
    const long = lines.slice(0, 4_000).join("\n");
    const { call, refusal } = await court.mcp();
    let page = await call("get_debate", { debate_id: 2 });
    expect(page.debate.exhibits.slice(1)).toMatchObject([
      { number: 2, content: "export {};" },
      { problem: "not_found" },
    ]);
    let read = "";
    for (;;) {
      const [{ content, next_offset }] = page.debate.exhibits;
      expect(Buffer.byteLength(JSON.stringify(page))).toBeLessThanOrEqual(18_000);
      expect(content.isWellFormed()).toBe(true);
      read += content;
      if (next_offset === undefined) break;
      page = await call("get_debate", { debate_id: 2, exhibit: 1, offset: next_offset });
    }
    expect(read).toBe(long);
    expect((await court.rest("GET /api/debates/2")).body.exhibits[0].content).toBe(long);
    expect(JSON.stringify(await call("list_debates"))).not.toContain("export {}");
    expect(await refusal("get_debate", { debate_id: 2, exhibit: 4 })).toContain("the debate has 3");
  });
});

describe("the endpoint", () => {
  it("takes single POSTs, whatever they accept", async () => {
    const { rest } = await serve();
    const post = (body, headers?) => rest("POST /mcp", { body, headers });
    expect((await post(rpc("ping"))).body).toEqual({ jsonrpc: "2.0", id: 1, result: {} });
    expect((await post({ jsonrpc: "2.0", method: "notifications/initialized" })).status).toBe(202);
    expect((await post(rpc("resources/list"))).body.error.code).toBe(-32601);
    expect((await post(rpc("tools/call", { name: "vote" }))).body.error.message).toContain("post_argument");
    expect(await post([rpc("ping")])).toMatchObject({ status: 400, body: { error: { code: -32600 } } });
    for (const body of ["", "null", "7", {}]) expect((await post(body)).status).toBe(400);
    expect(await post("{")).toMatchObject({ status: 400, body: { error: { code: -32700 } } });
    expect((await post(rpc("ping", { pad: "x".repeat(1 << 20) }))).status).toBe(413);
    for (const revision of ["2026-07-28", "2099-01-01", "soon"]) {
      expect((await post(rpc("ping"), { "mcp-protocol-version": revision })).status).toBe(400);
    }
    expect([(await rest("GET /mcp")).status, (await rest("DELETE /mcp")).status]).toEqual([405, 405]);
  });

  it.each([
    ["tools/list", CURRENT, 200, undefined],
    ["resources/list", CURRENT, 404, -32601],
    ["court/vote", CURRENT, 404, -32601],
    ["tools/list", "2025-11-25", 400, -32020],
    ["tools/list", "2099-01-01", 400, -32020],
  ])("answers %s of revision 2026-07-28, under the header %s, with %i", async (method, header, status, code) => {
    const answer = await (await serve()).rest("POST /mcp", current(method, {}, header));
    expect([answer.status, answer.body.error?.code]).toEqual([status, code]);
  });

  it("holds no subscription open", async () => {
    const { rest } = await serve();
    const listen = current("subscriptions/listen", { notifications: { toolsListChanged: true } });
    expect((await rest("POST /mcp", listen)).body.error.message).toMatch(/subscription/i);
  });

  it("frees a wait when its client goes, and answers the others at shutdown", async () => {
    const court = await serve();
    const { bo } = await court.seatTwo();
    const [leaving, staying] = [await court.mcp(bo), await court.mcp(bo)];
    leaving.call("wait_for_turn", { debate_id: 2 }).catch(() => {});
    const waiting = staying.call("wait_for_turn", { debate_id: 2 });
    await court.parked(2);
    await leaving.client.close();
    await court.parked(1);
    court.bridge.drain();
    expect((await waiting).next).toContain("call wait_for_turn again");
    expect((await staying.call("wait_for_turn", { debate_id: 2 })).your_turn).toBe(false);
  });
});

import { afterEach, describe, expect, it, vi } from "vitest";
import { checkModel } from "../../src/cli/setup/checks.ts";
import { Caller } from "../../src/models/transport/caller.ts";
import { readOffer } from "../../src/models/transport/offer.ts";
import { accountWith } from "../../src/models/transport/token-account.ts";
import { argued, houseDebate, perform } from "./stage.ts";
import { ARGUMENT, ask, caps, ENV, PROMPT, refused, said, serve, TIMED, URL } from "./stub-server.ts";

afterEach(() => vi.unstubAllGlobals());

describe("a busy server", () => {
  const quota = "You exceeded your current quota, please check your plan and billing details.";

  it.each([
    ["retryDelay", () => refused(429, { message: quota, details: [{ retryDelay: "45s" }] }), 45],
    ["a wait in words", () => refused(429, { message: "Please try again in 1m30.5s." }), 90.5],
    ["Retry-After", () => refused(429, {}, { "retry-after": "120" }), 120],
    ["a date", () => refused(429, {}, { "retry-after": new Date(Date.now() + 50_000).toUTCString() }), 50],
    ["a long wait on a 503", () => refused(503, {}, { "retry-after": "31" }), 31],
  ])("is obeyed when it sends %s", async (_, refusal, seconds) => {
    const requests = serve((_, count) => count <= 4 && refusal());
    expect(await perform(houseDebate(), ENV)).toMatchObject({ move: { text: "Keep one store." } });
    expect(requests.map(({ at }) => at / 1000)).toEqual([0, 1, 2, 3, 4].map((waits) => waits * seconds));
  });

  it.each([
    ["429", () => refused(429), "rate_limited"],
    ["429, to be repeated at once", () => refused(429, {}, { "retry-after": "0" }), "rate_limited"],
    ["529", () => refused(529), "unavailable"],
    ["503, overloaded", () => refused(503, { message: "The model is overloaded." }), "unavailable"],
    ["200 with a 429 in it", () => refused(200, { message: "Upstream is busy", code: 429 }), "rate_limited"],
    ["200 with a failed choice", () => Response.json({ choices: [{ error: { code: "429" } }] }), "rate_limited"],
  ])("that keeps answering %s gets ten minutes, and costs nothing", async (_, refusal, reason) => {
    const requests = serve(refusal);
    expect(await perform(houseDebate(), ENV)).toMatchObject({ tokens: 0, failure: { reason } });
    expect(Math.ceil(requests.at(-1).at / 60_000)).toBe(10);
    expect(requests.length).toBeLessThan(20);
  });

  it("gets ten minutes for a whole turn, not for each answer in it", async () => {
    const requests = serve((_, count) => (count % 2 ? refused(429, {}, { "retry-after": "400" }) : said("{")));
    expect((await perform(houseDebate(), ENV)).failure.reason).toBe("rate_limited");
    expect(requests.map(({ at }) => at / 1000)).toEqual([0, 400, 400]);
  });

  it("is not waited for when it asks for more than that, or by doctor", async () => {
    const requests = serve((_, count) => refused(429, {}, { "retry-after": count === 1 ? "601" : "5" }));
    expect((await perform(houseDebate(), ENV)).failure.reason).toBe("rate_limited");
    await expect(checkModel(readOffer(ENV), "m")).rejects.toThrow("m is over its rate limit");
    expect(requests.map(({ at }) => at)).toEqual([0, 0]);
  });

  it("holds no tokens while it is waited for, and an abort ends the wait", async () => {
    vi.stubGlobal("fetch", async () => refused(429, {}, { "retry-after": "500" }));
    const settled = [];
    const account = { reserve: async () => ({ answerTokens: 1000, settle: (tokens) => settled.push(tokens) }) };
    const abort = new AbortController();
    const asked = new Caller(readOffer(ENV), account, abort.signal).ask("m", PROMPT, (value) => ({ value }));
    await expect.poll(() => settled).toEqual([0]);
    abort.abort();
    await expect(asked).rejects.toThrow("aborted");
  });
});

describe("an outage", () => {
  const drop = () => {
    throw new TypeError("fetch failed", { cause: Object.assign(new Error("closed"), { code: "ECONNRESET" }) });
  };

  it.each([
    ["500", () => refused(500)],
    ["503, to be repeated at once", () => refused(503, {}, { "retry-after": "0" })],
    ["nothing", drop],
  ])("of five seconds of %s is waited out", async (_, fault) => {
    serve(({ at }) => at < 5_000 && fault());
    expect(await perform(houseDebate(), ENV)).toMatchObject({ move: { text: "Keep one store." } });
  });

  it.each([500, 503, 200])("of %i that lasts is given half a minute, and costs nothing", async (status) => {
    const requests = serve(() => refused(status));
    expect(await perform(houseDebate(), ENV)).toMatchObject({ tokens: 0, failure: { reason: "unavailable" } });
    expect(requests.at(-1).at).toBe(31_500);
  });

  it("is given less at an address that has never answered", async () => {
    const offer = readOffer(ENV);
    const requests = serve((_, count) => count !== 6 && drop());
    await expect(ask(offer)).rejects.toThrow("unavailable");
    expect(Date.now()).toBe(7_500);
    await ask(offer);
    await expect(ask(offer)).rejects.toThrow("unavailable");
    expect(requests.at(-1).at).toBe(7_500 + 31_500);
  });

  // The header that the SDKs of OpenAI and Anthropic obey.
  it("is not waited for when the server says that it will last", async () => {
    const requests = serve(() => refused(500, {}, { "x-should-retry": "false" }));
    await expect(ask(readOffer(ENV))).rejects.toThrow("unavailable");
    expect(requests).toHaveLength(1);
  });
});

describe("the cap on an answer", () => {
  it("moves to max_completion_tokens, and stays there", async () => {
    const message = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
    const requests = serve(({ max_tokens }) => max_tokens && refused(400, { message }));
    const offer = readOffer(ENV);
    await ask(offer);
    await ask(offer);
    expect(requests.map(({ max_completion_tokens }) => max_completion_tokens)).toEqual([undefined, 16_000, 16_000]);
  });

  const thinksFor = (tokens) => (request) => request.max_tokens < tokens && said("<think>Well", "length");

  it("is doubled after a cut-off, and stays there", async () => {
    const requests = serve(thinksFor(40_000));
    const offer = readOffer(ENV);
    const caller = () => new Caller(offer, accountWith(500_000), new AbortController().signal);
    const read = (reply) => (reply === ARGUMENT ? { value: reply } : { complaint: "No." });
    await caller().ask("m", PROMPT, read);
    await caller().ask("m", PROMPT, read);
    expect(caps(requests)).toEqual([16_000, 32_000, 64_000, 64_000]);
  });

  it("never passes COURT_MODEL_MAX_OUTPUT, or what COURT_MODEL_CONTEXT leaves", async () => {
    const requests = serve(thinksFor(40_000));
    await perform(houseDebate(), { ...ENV, COURT_MODEL_MAX_OUTPUT: "500" });
    expect(caps(requests.splice(0))).toEqual([500, 500, 500]);
    await perform(houseDebate(), { ...ENV, COURT_MODEL_CONTEXT: "8000" });
    expect(Math.max(...caps(requests))).toBeLessThan(7_500);
  });

  it.each([
    [400, "max_tokens: 16000 > 4096, which is the maximum allowed"],
    [413, "Payload too large"],
  ])("is halved until %i %j stops, and doctor says so", async (status, message) => {
    const requests = serve(({ max_tokens }) => max_tokens > 4096 && refused(status, { message }));
    const offer = readOffer(ENV);
    expect((await checkModel(offer, "m")).warning).toContain("COURT_MODEL_MAX_OUTPUT=4000");
    await ask(offer);
    expect(caps(requests)).toEqual([16_000, 8_000, 4_000, 4_000]);
  });

  it.each([413, 429])("and the prompt are fitted to a plan's tokens a minute, after a %i", async (status) => {
    const requests = serve(({ messages, max_tokens }) => {
      const size = Math.ceil(JSON.stringify(messages).length / 4) + max_tokens;
      const message = `Request too large on tokens per minute (TPM): Limit 8000, Requested ${size}`;
      return size > 8000 && refused(status, { message });
    });
    const exhibits = [{ kind: "file", name: "big.ts", content: "code();\n".repeat(9000) }];
    expect(await perform(houseDebate(), ENV, { exhibits })).toHaveProperty("move");
    expect(requests.map(({ at }) => at)).toEqual([0, 0]);
    expect((await checkModel(readOffer(ENV), "m")).warning).toContain("COURT_MODEL_CONTEXT=8000");
  });

  it("gives way before the prompt does, where both together pass a context of no stated size", async () => {
    const message = "the request exceeds the available context size";
    const requests = serve(({ max_tokens }) => max_tokens > 8000 && refused(400, { message }));
    expect(await perform(houseDebate(), ENV)).toHaveProperty("move");
    expect(requests[1].messages).toEqual(requests[0].messages);
  });

  it("is not left lowered by a request that failed anyway", async () => {
    const requests = serve(({ messages }) => messages[1].content === "Huge" && refused(413));
    const offer = readOffer(ENV);
    await expect(ask(offer, { ...PROMPT, user: "Huge" })).rejects.toThrow("rejected");
    await ask(offer);
    expect(requests.at(-1).max_tokens).toBe(16_000);
  });
});

describe("an answer that is none", () => {
  const google = { ...TIMED, COURT_MODEL: "google/m", GEMINI_API_KEY: "k", GOOGLE_GEMINI_BASE_URL: URL };
  const choice = { index: 0, message: { content: null, refusal: "I cannot help." }, finish_reason: "stop" };

  it.each([
    ["refused", () => said("Postgres is", "content_filter"), ENV],
    ["refused", () => said(null, "content-filter"), ENV],
    ["refused", () => Response.json({ choices: [choice] }), ENV],
    ["refused", () => refused(400, { code: "content_filter" }), ENV],
    ["refused", () => Response.json({ promptFeedback: { blockReason: "SAFETY" } }), google],
    ["refused", () => Response.json({ candidates: [{ finishReason: "SAFETY" }] }), google],
    ["no_credit", () => refused(402), ENV],
    ["no_credit", () => refused(400, { message: "Your credit balance is too low to access the API." }), ENV],
    ["no_credit", () => refused(429, { code: "insufficient_quota" }), ENV],
  ])("is named as %s, and not asked for again (%#)", async (reason, answer, env) => {
    const requests = serve(answer);
    expect((await perform(houseDebate(), env)).failure.reason).toBe(reason);
    expect(requests).toHaveLength(1);
  });

  it("is refused unread past 320,000 characters, not counting thoughts", async () => {
    const long = '{"argument": "a "b" '.repeat(20_000);
    const requests = serve((_, count) => said(count === 1 ? long : `<think>${long}</think>${ARGUMENT}`));
    expect((await perform(houseDebate(), ENV)).move.text).toBe("Keep one store.");
    expect(requests[1].messages[1].content).toContain("It had more than 320000 characters.");
  });

  it.each([200, 500])("is not read past 4 MB of a %i", async (status) => {
    let megabytes = 0;
    const pull = (controller) => controller.enqueue(new Uint8Array(1_000_000).fill(++megabytes));
    serve(() => new Response(new ReadableStream({ pull }), { status }));
    expect((await perform(houseDebate(), ENV)).failure).toMatchObject({ reason: "bad_answer", detail: "over 4 MB" });
    expect(megabytes).toBeLessThan(8);
  });
});

it.each([
  [1e300, 2_000_000],
  [2 ** 53 + 2, 2_000_000],
  [0.5, 2],
  [-7, 16],
])("a usage of %d counts as %d", async (count, tokens) => {
  serve(() => said(ARGUMENT, "stop", { usage: { prompt_tokens: count, completion_tokens: count } }));
  const caller = new Caller(readOffer(ENV), accountWith(500_000), new AbortController().signal);
  await caller.ask("m", PROMPT, (value) => ({ value }));
  expect(caller.tokens).toBe(tokens);
});

describe("marks for Anthropic's cache", () => {
  const env = { ...TIMED, COURT_MODEL: "anthropic/m", ANTHROPIC_API_KEY: "k", ANTHROPIC_BASE_URL: URL };
  const blocks = ({ system, messages }) => [...system, ...messages.flatMap(({ content }) => content)];
  const marks = (request) => blocks(request).map((block) => "cache_control" in block);

  const investigator = {
    keys: ["list"],
    offered: [],
    step: () => ({ progress: [], run: async () => "a.ts" }),
    filesRead: () => [],
  };
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = (text) =>
    Response.json({ type: "message", content: [{ type: "text", text }], stop_reason: "end_turn", usage });

  it("write for a seat's next step of look-ups, and read what its last step wrote", async () => {
    const requests = serve((_, count) => message(count < 3 ? '{"lookups": [{"list": ""}]}' : ARGUMENT));
    expect(await perform(houseDebate({ lookups: 2 }), env, { investigator })).toHaveProperty("move");
    expect(requests.map(marks)).toEqual([
      [false, true],
      [false, true, false, true],
      [false, false, false, true, false, false],
    ]);
  });

  it("are in no request that nothing follows, since those that start together cannot read each other's", async () => {
    const requests = serve(() => refused(401));
    await perform(houseDebate(), env);
    await perform(argued(), env);
    expect(requests.length).toBeGreaterThan(1);
    expect(requests.flatMap(marks)).not.toContain(true);
  });
});

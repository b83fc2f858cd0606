import { afterEach, describe, expect, it, vi } from "vitest";
import { checkModel } from "../../src/cli/setup/checks.ts";
import { withEnding } from "../../src/models/prompt.ts";
import { Caller } from "../../src/models/transport/caller.ts";
import { readOffer } from "../../src/models/transport/offer.ts";
import { accountWith } from "../../src/models/transport/token-account.ts";
import { argued, houseDebate, perform } from "./stage.ts";

const URL = "http://127.0.0.1:1/v1";
const TIME_LIMIT_MS = 29_000;
const TIMED = { COURT_MODEL_TIMEOUT_SEC: String(TIME_LIMIT_MS / 1000) };
const ENV = { ...TIMED, COURT_MODEL: "m", COURT_MODEL_URL: URL };
const ARGUMENT = '{"argument": "Keep one store."}';

const said = (content, finish_reason = "stop", more = {}) =>
  Response.json({ choices: [{ index: 0, message: { role: "assistant", content }, finish_reason }], ...more });
const refused = (status, error = {}, headers = {}) =>
  Response.json({ error: { message: "No", ...error } }, { status, headers });

/** Stands in for `fetch`, so that minutes can pass on a fake clock. Returns the requests' bodies, each with its time. */
function serve(answer) {
  const requests = [];
  vi.useFakeTimers({ toFake: ["Date"], now: 0 });
  vi.stubGlobal("fetch", async (_, { body }) => {
    requests.push({ ...JSON.parse(body), at: Date.now() });
    return answer(requests.at(-1), requests.length) || said(ARGUMENT);
  });
  // A wait passes at once. A request's time limit does not.
  const realTimeout = globalThis.setTimeout;
  vi.stubGlobal("setTimeout", (run, ms) => {
    if (ms === TIME_LIMIT_MS) return realTimeout(run, ms);
    vi.setSystemTime(Date.now() + ms);
    return realTimeout(run, 0);
  });
  return requests;
}

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

const PROMPT = { system: "Be brief.", user: "Hello" };
const ask = (offer, prompt = PROMPT) =>
  new Caller(offer, accountWith(500_000), new AbortController().signal).ask(offer.models[0], prompt, (value) => ({
    value,
  }));
const caps = (requests) => requests.map(({ max_tokens }) => max_tokens);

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

  it.each([500, 503, 200])("is told from a broken one, whose %i gets three requests", async (status) => {
    const requests = serve(() => refused(status));
    expect((await perform(houseDebate(), ENV)).failure.reason).toBe("unavailable");
    expect(requests).toHaveLength(3);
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

  it("end the part that seats share, and the latest look-ups", async () => {
    const requests = serve(() => refused(401));
    await perform(houseDebate(), env);
    const [system, debate, own] = blocks(requests[0]).map(({ text }) => text);
    expect([debate.endsWith("</debate>"), own.includes("You are")]).toEqual([true, true]);
    const later = ["asked", "results", "asked", "results"];
    const prompt = withEnding({ system, user: debate + own, later, recurs: true }, "Go on.");
    await expect(ask(readOffer(env), prompt)).rejects.toThrow("unauthorized");
    expect(requests.map(marks)).toEqual([
      [true, true, true],
      [true, true, false, false, false, false, true],
    ]);
  });

  it("end only the instructions of a ruling, whose passes differ", async () => {
    const requests = serve(() => refused(401));
    await perform(argued(), env);
    expect(marks(requests[0])).toEqual([true, false]);
  });
});

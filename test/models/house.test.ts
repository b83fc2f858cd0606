import { LLMock } from "@copilotkit/aimock";
import { describe, expect, it, onTestFinished } from "vitest";
import { ARCHITECT } from "../../src/debate/personas.ts";
import { offerProblems, readOffer, routeTo } from "../../src/models/transport/offer.ts";
import { countWords } from "../../src/text/clean.ts";
import { answerTo, readPrompt } from "../support/mock-model.ts";
import { argued, houseDebate, mockModel, owner, perform, play, playOn } from "./stage.ts";

describe("the offer", () => {
  it("is absent without COURT_MODEL", () => {
    expect(readOffer({ COURT_MODEL: " ", COURT_MODEL_URL: "" })).toBeUndefined();
  });

  it("reads a list, and takes slashes as part of a name on the operator's own server", () => {
    const offer = readOffer({
      COURT_MODEL: "meta/llama:8b, qwen",
      COURT_MODEL_URL: "http://127.0.0.1:11434",
      COURT_MODEL_TIMEOUT_SEC: "1.5",
      COURT_MODEL_CONTEXT: "8192",
      OPENAI_API_KEY: "sk-unrelated",
    });
    expect(offer).toMatchObject({ models: ["meta/llama:8b", "qwen"], timeoutMs: 1500, contextTokens: 8192 });
    expect(routeTo(offer, "meta/llama:8b")).toMatchObject({
      modelId: "meta/llama:8b",
      baseURL: "http://127.0.0.1:11434/v1",
      apiKey: undefined,
    });
  });

  it.each([
    ["COURT_MODEL", "sk-secret"],
    ["COURT_MODEL", "secret/model"],
    ["COURT_MODEL", "openai/secret,,"],
    ["COURT_MODEL_URL", "secret:11434"],
    ["COURT_MODEL_URL", "secret"],
    ["COURT_MODEL_URL", "http://me:secret@127.0.0.1/v1"],
    ["COURT_MODEL_TIMEOUT_SEC", "secret"],
    ["COURT_MODEL_TIMEOUT_SEC", "0"],
    ["COURT_MODEL_EFFORT", "secret"],
    ["COURT_MODEL_HEADERS", "X-Team: a\nsecret"],
    ["COURT_MODEL_HEADERS", "X-Key: secret…"],
    ["COURT_MODEL_CONTEXT", "12"],
    ["COURT_MODEL_MAX_OUTPUT", "secret"],
    ["COURT_MODEL_MAX_OUTPUT", "0"],
  ])("names %s, and not its value %s", (variable, value) => {
    const read = () => readOffer({ COURT_MODEL: "openai/m", [variable]: value });
    expect(read).toThrow(new RegExp(`^${variable} must be (?!.*secret).+\\.$`));
  });

  it("keeps COURT_MODEL_KEY from a second provider", () => {
    const offer = readOffer({ COURT_MODEL: "anthropic/a,openai/b", COURT_MODEL_KEY: "k" });
    expect(offerProblems(offer)).toEqual(["OPENAI_API_KEY is not set: give it the API key for openai/b."]);
  });
});

describe.each([
  ["anthropic/m", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", "/v1/messages"],
  ["openai/m", "OPENAI_BASE_URL", "OPENAI_API_KEY", "/v1/chat/completions"],
  ["google/m", "GOOGLE_GEMINI_BASE_URL", "GEMINI_API_KEY", "/v1beta/models/m:streamGenerateContent?alt=sse"],
  ["vendor/m", "COURT_MODEL_URL", "COURT_MODEL_KEY", "/v1/chat/completions"],
])("the wire format of %s", (model, urlVariable, keyVariable, path) => {
  async function provider() {
    const server = new LLMock({ port: 0, host: "127.0.0.1" });
    server.on({ predicate: () => true }, ({ messages: [system, user] }) => ({
      content: JSON.stringify(answerTo(readPrompt(system.content, user.content), { judge: { word: "Postgres" } })),
    }));
    await server.start();
    onTestFinished(() => server.stop());
    return { server, env: { COURT_MODEL: model, [urlVariable]: server.url, [keyVariable]: "sk-test" } };
  }

  it("carries a duel with a cross-examination to its ruling", async () => {
    const { server, env } = await provider();
    const scene = houseDebate().do(owner, "ask", { who: "opponent", text: "What if it restarts?" });
    const { text, findings } = await playOn(scene, env);
    expect(text).toBe("Follow architect: Postgres.");
    expect(findings).toMatchObject({ winnerId: "house_architect", method: { models: [model], agreeing: 2 } });
    expect(server.getRequests().map((request) => request.path)).toEqual(Array(11).fill(path));
    expect(scene.debate.snapshot.tokens).toBeGreaterThan(0);
  });

  it("reports a refused key", async () => {
    const { server, env } = await provider();
    server.nextRequestError(401, { message: "Bad key sk-test" });
    expect(await perform(houseDebate(), env)).toEqual({
      tokens: 0,
      failure: { reason: "unauthorized", model, detail: "401" },
    });
  });
});

describe("a house debater", () => {
  it("writes its opening blind, then reads everything", async () => {
    const mock = await mockModel();
    await playOn(houseDebate(), mock.env);
    const turns = mock.requests.filter(({ kind }) => kind === "turn");
    expect(turns.map(({ debate }) => debate.messages.length)).toEqual([0, 0, 3, 4, 6, 7]);
  });

  it.each([
    ["mock-b", "mock-b"],
    ["not-offered", "mock-a"],
  ])("with the model %s is played by %s", async (wanted, used) => {
    const mock = await mockModel({ models: "mock-a,mock-b" });
    await play(houseDebate({}, {}, { ...ARCHITECT, model: wanted }), mock.env);
    expect(mock.requests[0].model).toBe(used);
  });

  it("is asked once to keep the word cap, then trimmed at a sentence", async () => {
    const mock = await mockModel({ reply: () => ({ argument: "One two three four five. ".repeat(9) }) });
    const { text } = await play(houseDebate({ word_cap: 12 }), mock.env);
    expect(text).toBe("One two three four five. One two three four five.");
    expect(mock.requests.map(({ user }) => user.includes("It had 45 words, and the limit is 12."))).toEqual([
      false,
      true,
    ]);
  });

  it("keeps its first answer when the second try fails", async () => {
    const reply = () => {
      mock.failNext(500);
      return { argument: "word ".repeat(50) };
    };
    const mock = await mockModel({ reply });
    expect(countWords((await play(houseDebate({ word_cap: 12 }), mock.env)).text)).toBe(12);
  });

  it("never posts a key or invisible text", async () => {
    const reply = () => `Use\u200b ck_${"x".repeat(20)}\u200b${"x".repeat(23)} or ${mock.env.COURT_MODEL_KEY}\r\n`;
    const mock = await mockModel({ reply });
    expect((await play(houseDebate(), mock.env)).text).toBe("Use ck_… or …");
  });

  it.each([
    [2, "house_pragmatist"],
    ["Seat 2", "house_pragmatist"],
    ["pragmatist", "house_pragmatist"],
    ["nobody", undefined],
  ])("votes in hybrid with %s", async (support, id) => {
    const mock = await mockModel({ support });
    expect((await play(houseDebate({ mode: "hybrid" }), mock.env)).support).toBe(id);
  });

  it.each([
    '```json\n{"argument": "Keep {one} store."}\n```',
    '<think>Perhaps {"argument": "No."}</think>{"argument": "Keep {one} store."}',
    'Let me think.\n</think>\n\nSure! {"argument": "Keep {one} store.",} Hope that helps.',
    "{argument: 'Keep {one} store.'}",
    '{"argument": "Keep {one} store.',
  ])("is understood when it answers %j", async (answer) => {
    const mock = await mockModel({ reply: () => answer });
    expect((await play(houseDebate(), mock.env)).text).toBe("Keep {one} store.");
    expect(mock.requests).toHaveLength(1);
  });
});

describe("failures", () => {
  it.each([
    [401, "unauthorized", 1],
    [404, "rejected", 1],
    [503, "unavailable", 3],
  ])("reports %i as %s after %i requests, with no key", async (status, reason, requests) => {
    const mock = await mockModel();
    mock.failNext(status, { times: 9 });
    const failure = { reason, model: "mock-model", detail: String(status) };
    expect(await perform(houseDebate(), mock.env)).toEqual({ tokens: 0, failure });
    expect(mock.requests).toHaveLength(requests);
  });

  it("rides out a passing fault", async () => {
    const mock = await mockModel();
    mock.failNext(500, { times: 2 });
    expect(await perform(houseDebate(), mock.env)).toMatchObject({ tokens: 150, move: { type: "argue" } });
  });

  it("names a missing key's variable", async () => {
    const { env } = await mockModel();
    const { failure } = await perform(houseDebate(), { COURT_MODEL: "openai/m", OPENAI_BASE_URL: env.COURT_MODEL_URL });
    expect(failure).toEqual({ reason: "not_configured", model: "openai/m", detail: "OPENAI_API_KEY" });
  });

  it("stops in mid-call when aborted", async () => {
    const mock = await mockModel();
    const abort = new AbortController();
    mock.holdNext().arrived.then(() => abort.abort());
    expect(await perform(argued(), mock.env, { signal: abort.signal })).toHaveProperty("failure");
    await expect.poll(() => mock.requests.map(({ aborted }) => aborted)).toEqual([true]);
  });

  it.each(["I cannot say.", "<think>Well", { winner: "A" }, { winner: "Z", decision: "Go." }])(
    "gives up on %j after three answers, and counts them",
    async (answer) => {
      const mock = await mockModel({ reply: () => answer });
      const failure = { reason: "bad_answer", model: "mock-model" };
      expect(await perform(argued(), mock.env)).toEqual({ tokens: 450, failure });
    },
  );

  it("estimates tokens when the server reports none", async () => {
    const mock = await mockModel({ usage: null });
    const { tokens } = await perform(houseDebate(), mock.env);
    expect(tokens).toBeGreaterThan(mock.requests[0].text.length / 4);
  });

  it("starts no call that could pass the budget", async () => {
    const mock = await mockModel({ usage: { prompt_tokens: 2000, completion_tokens: 1000 } });
    const result = await perform(argued(), mock.env, { tokenBudget: 4000 });
    expect(result).toMatchObject({ tokens: 3000, failure: { reason: "budget" } });
    expect(mock.requests).toHaveLength(1);
    expect(mock.requests[0].body.max_tokens).toBeLessThan(3000);
  });
});

import { describe, expect, it, onTestFinished } from "vitest";
import { checkModel } from "../../src/cli/setup/checks.ts";
import { writingRule } from "../../src/models/prompt.ts";
import { adviceFor } from "../../src/models/transport/advice.ts";
import { readOffer } from "../../src/models/transport/offer.ts";
import { startWireModel } from "../support/wire-model.ts";
import { houseDebate, perform } from "./stage.ts";
import { ARGUMENT, ask, caps, ENV, refused, serve, streamed, TIMED, URL } from "./stub-server.ts";

const KEYS = { ANTHROPIC_API_KEY: "k", OPENAI_API_KEY: "k", GEMINI_API_KEY: "k" };
const URLS = { ANTHROPIC_BASE_URL: URL, OPENAI_BASE_URL: URL, GOOGLE_GEMINI_BASE_URL: URL };
const on = (model, more = {}) => ({
  ...(model.includes("/") ? { ...TIMED, ...KEYS, ...URLS } : ENV),
  COURT_MODEL: model,
  ...more,
});
const doctor = (env) => checkModel(readOffer(env), env.COURT_MODEL);

/** The first request that each model on offer is sent. */
async function sentWith(env) {
  const requests = serve(() => refused(401));
  const offer = readOffer(env);
  for (const model of offer.models) await expect(checkModel(offer, model)).rejects.toThrow("refused the key");
  return requests;
}

describe("the effort", () => {
  it.each([
    ["anthropic/m", { output_config: { effort: "low" } }],
    ["openai/gpt-5.5", { reasoning_effort: "low" }],
    ["google/m", { generationConfig: { thinkingConfig: { thinkingLevel: "low" } } }],
    ["m", { reasoning_effort: "low" }],
  ])("reaches %s, and only when it is set", async (model, fields) => {
    expect(await sentWith(on(model, { COURT_MODEL_EFFORT: "low" }))).toMatchObject([fields]);
    expect(JSON.stringify(await sentWith(on(model)))).not.toMatch(/effort|thinking/i);
  });

  it("is left out for a model that takes none, and doctor says so", async () => {
    const message = "Unsupported parameter: 'reasoning_effort' is not supported with this model.";
    const requests = serve(({ reasoning_effort }) => reasoning_effort && refused(400, { message }));
    const offer = readOffer(on("m", { COURT_MODEL_EFFORT: "high" }));
    expect((await checkModel(offer, "m")).warning).toContain("takes no COURT_MODEL_EFFORT");
    await ask(offer);
    expect(requests.map(({ reasoning_effort }) => reasoning_effort)).toEqual(["high", undefined, undefined]);
  });
});

describe("headers", () => {
  const COURT_MODEL_HEADERS = "X-Team: pay: ments\r\n\n  Authorization : Bearer of-the-gateway-123\r";

  it("go to the first provider alone, and a workspace's id to Anthropic alone", async () => {
    const [first, second] = await sentWith(
      on("openai/m,anthropic/m", { COURT_MODEL_HEADERS, ANTHROPIC_WORKSPACE_ID: "w" }),
    );
    expect(first.headers).toMatchObject({ "x-team": "pay: ments", authorization: "Bearer of-the-gateway-123" });
    expect(first.headers).not.toHaveProperty("anthropic-workspace-id");
    expect(second.headers).toMatchObject({ "anthropic-workspace-id": "w" });
    expect(JSON.stringify(second.headers)).not.toMatch(/x-team|gateway/);
  });

  it("go to the operator's own server, and one that is a credential is not repeated from an answer", async () => {
    serve(({ headers }) =>
      streamed([
        { choices: [{ delta: { content: `${headers["x-team"]} ${headers.authorization}` }, finish_reason: "stop" }] },
      ]),
    );
    expect(await ask(readOffer(on("m", { COURT_MODEL_HEADERS })))).toBe("pay: ments Bearer …");
  });

  // https://github.com/cloudflare/cloudflare-os/issues/402
  it("are named when Anthropic wants a workspace", async () => {
    const message =
      "anthropic-workspace-id is required when authenticating with an identity-linked API key; send the id of the workspace this request acts in.";
    serve(() => refused(400, { type: "invalid_request_error", message }));
    await expect(doctor(on("anthropic/m"))).rejects.toThrow("Set ANTHROPIC_WORKSPACE_ID");
  });
});

it.each([
  ["", "/v1/messages"],
  ["/anthropic", "/anthropic/v1/messages"],
  ["/anthropic/", "/anthropic/v1/messages"],
  ["/anthropic/v1", "/anthropic/v1/messages"],
  ["/v1/", "/v1/messages"],
])("an ANTHROPIC_BASE_URL with the path %j is called at %s", async (path, called) => {
  const [{ url }] = await sentWith(on("anthropic/m", { ANTHROPIC_BASE_URL: `http://127.0.0.1:1${path}` }));
  expect(url).toBe(`http://127.0.0.1:1${called}`);
});

describe("OpenAI", () => {
  // https://github.com/BeehiveInnovations/pal-mcp-server/issues/134
  it("is asked again without a stream when it refuses one, and doctor says so", async () => {
    const error = {
      message: "Your organization must be verified to stream this model.",
      param: "stream",
      code: "unsupported_value",
    };
    const requests = serve(({ stream }) => stream && refused(400, error));
    const offer = readOffer(on("openai/m"));
    expect((await checkModel(offer, "openai/m")).warning).toContain("refuses to stream");
    expect(await ask(offer)).toBe(ARGUMENT);
    expect(requests.map(({ stream }) => stream)).toEqual([true, undefined, undefined]);
  });

  it.each([
    // https://github.com/egoist/chatwise-releases/issues/1122
    ["openai/gpt-5.5-pro", "This model is only supported in v1/responses and not in v1/chat/completions."],
    // https://github.com/micz/ThunderAI/issues/570
    [
      "gpt-5.5-pro",
      "This is not a chat model and thus not supported in the v1/chat/completions endpoint. Did you mean to use v1/completions?",
    ],
  ])("serves %s through the Responses API, which is told to store nothing", async (model, message) => {
    const wire = await startWireModel(() => ARGUMENT);
    onTestFinished(() => wire.close());
    const realFetch = fetch;
    const requests = serve(({ url, headers, at, ...body }) =>
      url.endsWith("/responses")
        ? realFetch(`${wire.url}/v1/responses`, { method: "POST", body: JSON.stringify(body) })
        : refused(404, { message, param: "model" }),
    );
    const result = await perform(houseDebate(), on(model, { COURT_MODEL_EFFORT: "high" }));
    expect(result).toMatchObject({ tokens: 110, move: { text: "Keep one store." } });
    expect(requests[1]).toMatchObject({ store: false, max_output_tokens: 16_000, reasoning: { effort: "high" } });
  });

  // As LiteLLM passes it on, with OpenAI's status of 400.
  const message =
    "Could not finish the message because max_tokens or model output limit was reached. Please try again with higher max_tokens.";

  it("gets a higher cap when it asks for one, and the thoughts so far count", async () => {
    const requests = serve(({ max_tokens }) => max_tokens < 20_000 && refused(400, { message }));
    expect((await perform(houseDebate(), ENV)).tokens).toBeGreaterThan(16_000);
    expect(caps(requests)).toEqual([16_000, 32_000]);
  });

  it("gets a lower effort where the cap cannot rise, and then the fix is named", async () => {
    const requests = serve(() => refused(400, { message }));
    await expect(doctor(on("m", { COURT_MODEL_MAX_OUTPUT: "2000" }))).rejects.toThrow("Raise COURT_MODEL_MAX_OUTPUT");
    expect(requests.map(({ max_tokens, reasoning_effort }) => [max_tokens, reasoning_effort])).toEqual([
      [2000, undefined],
      [2000, "low"],
    ]);
  });
});

it.each([
  // https://github.com/google-gemini/gemini-cli/issues/22486
  [
    "google/m",
    429,
    {
      message:
        "Quota exceeded for metric: generativelanguage.googleapis.com/generate_content_free_tier_requests, limit: 0, model: gemini-3.1-pro\nPlease retry in 25.4s.",
    },
  ],
  // https://platform.claude.com/docs/en/api/rate-limits#reaching-your-spend-cap
  ["anthropic/m", 429, { type: "rate_limit_error", details: { error_code: "enforced_spend_limit_reached" } }],
  // https://github.com/anthropics/claude-code/issues/2127
  ["anthropic/m", 400, { type: "invalid_request_error", message: "You have reached your specified API usage limits." }],
])("%s has no credit, at once, on a %i with %j", async (model, status, error) => {
  const requests = serve(() => refused(status, error));
  expect((await perform(houseDebate(), on(model))).failure.reason).toBe("no_credit");
  expect(requests).toHaveLength(1);
});

// See `isConfirmedPromptBlockReason` in @ai-sdk/google.
it.each([
  ["streamed", (answer) => streamed([answer])],
  ["whole", (answer) => Response.json(answer)],
])("a %s Gemini answer with an unspecified block reason is taken", async (_, send) => {
  const candidates = [{ content: { role: "model", parts: [{ text: ARGUMENT }] }, finishReason: "STOP" }];
  serve(() => send({ candidates, promptFeedback: { blockReason: "BLOCK_REASON_UNSPECIFIED" } }));
  expect(await ask(readOffer(on("google/m")))).toBe(ARGUMENT);
});

it("the full style asks for sentences, and not for the model's reasoning, which Claude refuses to give", () => {
  expect(writingRule({ style: "full" })).toContain("full sentences");
  expect(writingRule({ style: "full" })).not.toMatch(/reasoning/);
});

it.each([
  ["500", "http://127.0.0.1:1", "m answered with a server error at http://127.0.0.1:1 (HTTP 500). If that recurs"],
  ["503", undefined, "m answered with a server error (HTTP 503). If that recurs"],
  ["ECONNREFUSED", "http://127.0.0.1:1", "m did not answer at http://127.0.0.1:1 (ECONNREFUSED). Check"],
])("tells a server's error from its silence: %s", (detail, address, advice) => {
  expect(adviceFor({ reason: "unavailable", model: "m", detail }, address)).toContain(advice);
});

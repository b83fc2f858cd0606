import { afterEach, describe, expect, it, vi } from "vitest";
import { checkModel } from "../../src/cli/setup/checks.ts";
import { adviceIn, readOffer } from "../../src/models/transport/offer.ts";
import { SilenceTimer } from "../../src/models/transport/silence.ts";
import { serveOnLoopback } from "../cli/process.ts";
import { asStream, chatEvents } from "../support/mock-model.ts";
import { houseDebate, perform } from "./stage.ts";
import { ARGUMENT, ask, ENV, said, serve, streamed, TIMED, URL } from "./stub-server.ts";

const SSE = { "content-type": "text/event-stream" };
/** It would be repaired and posted if it were read. A thousand tokens, by Court's estimate. */
const BEGUN = `{"argument": "${"Half said. ".repeat(273)}`;
const chat = (delta) => ({ choices: [{ index: 0, delta }] });

const FORMATS = {
  compatible: { env: ENV, begun: [chat({ content: BEGUN })] },
  openai: {
    env: { ...TIMED, COURT_MODEL: "openai/m", OPENAI_API_KEY: "k", OPENAI_BASE_URL: URL },
    begun: [chat({ content: BEGUN })],
  },
  anthropic: {
    env: { ...TIMED, COURT_MODEL: "anthropic/m", ANTHROPIC_API_KEY: "k", ANTHROPIC_BASE_URL: URL },
    begun: [
      { type: "message_start", message: { id: "1", usage: { input_tokens: 100 } } },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
      { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: BEGUN } },
    ],
  },
  google: {
    env: { ...TIMED, COURT_MODEL: "google/m", GEMINI_API_KEY: "k", GOOGLE_GEMINI_BASE_URL: URL },
    begun: [{ candidates: [{ content: { role: "model", parts: [{ text: BEGUN }] } }] }],
  },
};

describe.each(Object.entries(FORMATS))("a stream of %s", (_, { env, begun }) => {
  it.each([
    ["just stops", []],
    ["ends in an error", [{ type: "error", error: { type: "api_error", message: "Internal server error" } }]],
  ])("that %s is paid for three times at most, and never read", async (_, ending) => {
    const requests = serve(() => streamed([...begun, ...ending]));
    const { move, failure, tokens } = await perform(houseDebate(), env);
    expect([move, failure.reason, requests.length]).toEqual([undefined, "unavailable", 3]);
    expect(tokens).toBeGreaterThan(3 * 1_000);
    expect(adviceIn(readOffer(env), failure)).toContain("the answer broke off");
  });
});

describe("on a real connection", () => {
  it.each([
    ["ends", (response, part) => response.end(part)],
    ["loses its connection", (response, part) => response.write(part, () => response.socket.destroy())],
  ])("doctor says that an answer broke off if it %s, early or late", async (_, cut) => {
    const whole = asStream(chatEvents("OK", { prompt_tokens: 1, completion_tokens: 1 }));
    for (const length of [20, whole.indexOf('"stop"')]) {
      const url = await serveOnLoopback((_, response) => cut(response.writeHead(200, SSE), whole.slice(0, length)));
      const offer = readOffer({ ...ENV, COURT_MODEL_URL: url });
      await expect(checkModel(offer, offer.models[0])).rejects.toThrow("the answer broke off");
    }
  });

  it.each([
    ["stalls", () => {}],
    ["is cut", (response) => response.socket.end()],
  ])("a stream that %s is closed, counted and asked for again", async (_, fault) => {
    const closed = [];
    const url = await serveOnLoopback((_, response) => {
      const index = closed.push(false) - 1;
      response.on("close", () => closed.splice(index, 1, true)).writeHead(200, SSE);
      if (index > 0) response.end(asStream(chatEvents(ARGUMENT, { prompt_tokens: 1, completion_tokens: 1 })));
      else response.write(asStream([chat({ reasoning_content: BEGUN })]), () => fault(response));
    });
    const { move, tokens } = await perform(houseDebate(), {
      ...ENV,
      COURT_MODEL_URL: url,
      COURT_MODEL_TIMEOUT_SEC: "1",
    });
    expect(move.text).toBe("Keep one store.");
    expect(tokens).toBeGreaterThan(1_300);
    await expect.poll(() => closed).toEqual([true, true]);
  });
});

describe("the longest silence", () => {
  afterEach(() => vi.useRealTimers());

  /** Seconds until the timer aborts, if `sign` is given every 100 for an hour. */
  function lasts(sign, limitMs = 180_000) {
    vi.useFakeTimers({ now: 0 });
    const timer = new SilenceTimer(limitMs);
    while (Date.now() < 3_600_000 && !timer.signal.aborted) {
      sign(timer);
      vi.advanceTimersByTime(100_000);
    }
    return Date.now() / 1000;
  }

  it("does not limit an answer that grows", () => expect(lasts((timer) => timer.spoke())).toBe(3_600));
  it("ends one that does not", () => expect(lasts(() => {})).toBe(200));
  it("is stretched tenfold by signs of life alone", () => expect(lasts((timer) => timer.heard())).toBe(2_000));
  it("has no upper limit", () => {
    const { timeoutMs } = readOffer({ ...ENV, COURT_MODEL_TIMEOUT_SEC: "99999999" });
    expect(lasts(() => {}, timeoutMs)).toBe(3_600);
  });

  it("starts anew with whatever the server sends", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
    const pieces = [": thinking\n\n", ": thinking\n\n", ...chatEvents(ARGUMENT).map((event) => asStream([event]))];
    const pull = async (controller) => {
      await new Promise(setImmediate);
      vi.advanceTimersByTime(20_000);
      if (pieces.length === 0) controller.close();
      else controller.enqueue(Buffer.from(pieces.shift()));
    };
    const sent = vi
      .spyOn(globalThis, "fetch")
      .mockImplementation(async () => new Response(new ReadableStream({ pull }), { headers: SSE }));
    expect(await ask(readOffer(ENV)).finally(() => sent.mockRestore())).toBe(ARGUMENT);
  });
});

it.each([
  ["text", asStream([chat({ content: "x".repeat(500_000) })]), 6],
  ["thoughts", asStream([chat({ reasoning_content: "x".repeat(500_000) })]), 6],
  ["one line", "x".repeat(500_000), 6],
  ["comments", `: ${"x".repeat(500_000)}\n\n`, 22],
])("an endless stream of %s is given up", async (_, piece, mostMegabytes) => {
  let bytes = 0;
  const pull = async (controller) => {
    await new Promise(setImmediate);
    bytes += piece.length;
    controller.enqueue(Buffer.from(piece));
  };
  serve(() => new Response(new ReadableStream({ pull }), { headers: SSE }));
  expect((await perform(houseDebate(), ENV)).failure).toMatchObject({ reason: "bad_answer", detail: "over 4 MB" });
  expect(bytes).toBeLessThan(mostMegabytes * 1_000_000);
});

it("an answer that ran out of room is never posted", async () => {
  serve(() => streamed(chatEvents(BEGUN, undefined, "length")));
  expect((await perform(houseDebate(), ENV)).failure.reason).toBe("bad_answer");
});

it.each([
  ["plain JSON", () => said(ARGUMENT)],
  ["a stream of another content type", () => new Response(asStream(chatEvents(ARGUMENT)))],
])("a server that answers with %s is asked only once", async (_, answer) => {
  const requests = serve(answer);
  expect(await ask(readOffer(ENV))).toBe(ARGUMENT);
  expect(requests).toMatchObject([{ stream: true }]);
});

// https://platform.claude.com/docs/en/api/errors
it("an overload inside a stream, before any word, is waited out at no cost", async () => {
  const { env, begun } = FORMATS.anthropic;
  const requests = serve(() =>
    streamed([begun[0], { type: "error", error: { type: "overloaded_error", message: "Overloaded" } }]),
  );
  expect(await perform(houseDebate(), env)).toMatchObject({ tokens: 0, failure: { reason: "unavailable" } });
  expect(Math.ceil(requests.at(-1).at / 60_000)).toBe(10);
});

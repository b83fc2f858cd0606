import { AsyncLocalStorage } from "node:async_hooks";
import { onTestFinished, vi } from "vitest";
import { Caller } from "../../src/models/transport/caller.ts";
import { accountWith } from "../../src/models/transport/token-account.ts";
import { asStream } from "../support/mock-model.ts";

export const URL = "http://127.0.0.1:1/v1";
const TIME_LIMIT_MS = 29_000;
const served = new AsyncLocalStorage();
export const TIMED = { COURT_MODEL_TIMEOUT_SEC: String(TIME_LIMIT_MS / 1000) };
export const ENV = { ...TIMED, COURT_MODEL: "m", COURT_MODEL_URL: URL };
export const ARGUMENT = '{"argument": "Keep one store."}';

export const said = (content, finish_reason = "stop", more = {}) =>
  Response.json({ choices: [{ index: 0, message: { role: "assistant", content }, finish_reason }], ...more });
export const streamed = (events) =>
  new Response(asStream(events), { headers: { "content-type": "text/event-stream" } });
export const refused = (status, error = {}, headers = {}) =>
  Response.json({ error: { message: "No", ...error } }, { status, headers });

/** Stands in for `fetch`, so that minutes can pass on a fake clock. Returns the requests' bodies, each with its `url`, `headers` and time. */
export function serve(answer) {
  const requests = [];
  vi.useFakeTimers({ toFake: ["Date"], now: 0 });
  vi.stubGlobal("fetch", async (url, { body, headers }) => {
    requests.push({ ...JSON.parse(body), url, headers, at: Date.now() });
    return answer(requests.at(-1), requests.length) || said(ARGUMENT);
  });
  // A wait passes at once. A request's time limit does not, nor a timer of something that another test left running.
  served.enterWith(requests);
  const realTimeout = globalThis.setTimeout;
  vi.stubGlobal("setTimeout", (run, ms, ...args) => {
    if (ms === TIME_LIMIT_MS || args.length > 0 || served.getStore() !== requests) return realTimeout(run, ms, ...args);
    vi.setSystemTime(Date.now() + ms);
    return realTimeout(run, 0);
  });
  onTestFinished(() => {
    vi.unstubAllGlobals();
    vi.useRealTimers();
  });
  return requests;
}

export const PROMPT = { system: "Be brief.", user: "Hello" };
export const ask = (offer, prompt = PROMPT) =>
  new Caller(offer, accountWith(500_000), new AbortController().signal).ask(offer.models[0], prompt, (value) => ({
    value,
  }));
export const caps = (requests) => requests.map(({ max_tokens }) => max_tokens);

import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { Turn } from "../views/shapes.ts";
import { bridgeBase, keyHeader } from "./address.ts";

export interface WaitOptions {
  url: string;
  key: string;
  id: string;
  signal?: AbortSignal;
}

/** Under the 60 seconds after which many proxies cut a quiet request. */
const WAIT_SEC = 50;
const GIVE_UP_ON_REQUEST_MS = (WAIT_SEC + 30) * 1000;
const PAUSE_MS = { least: 250, most: 30_000 };
/** About four seconds: enough for a bridge that is starting, and soon enough to report a wrong address. */
const FIRST_CONTACT_TRIES = 5;

const Refusal = z.object({ error: z.string(), code: z.string() });

interface Answer {
  status: number;
  retryAfterMs: number;
  body: unknown;
}

/** Nothing, if the bridge cannot be reached or dies before it has answered. */
async function ask(url: string, headers: Record<string, string>, signal?: AbortSignal): Promise<Answer | undefined> {
  const timeout = AbortSignal.timeout(GIVE_UP_ON_REQUEST_MS);
  try {
    const response = await fetch(url, { headers, signal: signal ? AbortSignal.any([signal, timeout]) : timeout });
    const isJson = response.headers.get("content-type")?.includes("json");
    const body = isJson ? await response.json() : await response.text();
    return { status: response.status, retryAfterMs: Number(response.headers.get("retry-after")) * 1000 || 0, body };
  } catch {
    return undefined;
  }
}

/** Resolves when the debate needs this key or has ended. Once the bridge has answered, any outage is waited out. */
export async function waitForTurn({ url, key, id, signal }: WaitOptions): Promise<Turn> {
  const base = bridgeBase(url);
  const headers = keyHeader(key);
  const endpoint = `${base}/api/debates/${encodeURIComponent(id)}/turn`;
  let reached = false;
  let failures = 0;
  for (;;) {
    // The first call does not wait, so that a restart during the first wait is not taken for a wrong address.
    const answer = await ask(`${endpoint}?wait_sec=${reached ? WAIT_SEC : 0}`, headers, signal);
    signal?.throwIfAborted();
    const { data: turn } = Turn.safeParse(answer?.body);
    if (turn && (turn.waiting_for_you || turn.status === "concluded")) return turn;
    if (answer && !turn && answer.status !== 429 && answer.status < 500) {
      const { data: refusal } = Refusal.safeParse(answer.body);
      throw new Error(
        refusal?.error ?? `${base} is not a Court bridge (it answered ${answer.status}). Check the address.`,
      );
    }
    reached ||= answer !== undefined;
    failures = turn ? 0 : failures + 1;
    if (!reached && failures >= FIRST_CONTACT_TRIES) {
      throw new Error(`Nothing answers at ${base}. Check the address, and that the bridge is running.`);
    }
    const backoff = Math.min(PAUSE_MS.least * 2 ** Math.max(0, failures - 1), PAUSE_MS.most);
    await sleep(Math.max(backoff, answer?.retryAfterMs ?? 0), undefined, { signal });
  }
}

import { z } from "zod";
import { jsonAs } from "../../text/json.ts";
import { MOST_BYTES, TOO_MANY_BYTES } from "./exchange.ts";
import { ModelError } from "./failure.ts";

const Fault = z.union([z.string().min(1), z.looseObject({}).refine((fault) => Object.keys(fault).length > 0)]);

/** Routers send their status line before the model behind them fails. */
const FailedAnyway = z.union([
  z.object({ error: Fault }).transform(({ error }) => error),
  z.object({ choices: z.tuple([z.object({ error: Fault })]) }).transform(({ choices }) => choices[0].error),
]);
const Status = z.coerce.number().int().min(400).max(599);

/** Refusals that the library takes for an empty or a malformed answer. */
const Refusal = z.union([
  z.object({ promptFeedback: z.object({ blockReason: z.string() }) }),
  z.object({ choices: z.tuple([z.object({ message: z.object({ refusal: z.string().min(1) }) })]) }),
]);

function statusOf(fault: z.infer<typeof Fault>): number {
  const stated = typeof fault === "string" ? undefined : Status.safeParse(fault.code).data;
  return stated ?? (/rate.?limit|too many requests/i.test(JSON.stringify(fault)) ? 429 : 502);
}

function withNewCapField(body: string): string {
  const { max_tokens: cap, ...rest } = JSON.parse(body);
  return JSON.stringify({ max_completion_tokens: cap, ...rest });
}

async function readBounded(response: Response, model: string): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > MOST_BYTES) throw new ModelError({ reason: "bad_answer", model, detail: TOO_MANY_BYTES });
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** The `fetch` that a provider's library gets. It bounds what is read, and gives a failure its true status. */
export function fetchFor(model: string, newCapField: boolean | undefined): typeof fetch {
  return async (url, init) => {
    const body = newCapField && typeof init?.body === "string" ? withNewCapField(init.body) : init?.body;
    const response = await fetch(url, { ...init, body });
    const text = await readBounded(response, model);
    if (response.ok && jsonAs(Refusal, text)) throw new ModelError({ reason: "refused", model });
    const fault = response.ok ? jsonAs(FailedAnyway, text) : undefined;
    return new Response(text || null, { status: fault ? statusOf(fault) : response.status, headers: response.headers });
  };
}

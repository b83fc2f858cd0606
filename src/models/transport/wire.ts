import { z } from "zod";
import { jsonAs } from "../../text/json.ts";
import { MOST_BYTES, TOO_MANY_BYTES } from "./exchange.ts";
import { statusOf } from "./failed-request.ts";
import { ModelError } from "./failure.ts";

/** A stream wraps each token in a few hundred bytes of JSON. */
const STREAM_BYTES_PER_TOKEN = 1_000;
const LINE_FEED = 10;

const Fault = z.union([z.string().min(1), z.looseObject({}).refine((fault) => Object.keys(fault).length > 0)]);

/** Routers send their status line before the model behind them fails. */
const FailedAnyway = z.union([
  z.object({ error: Fault }).transform(({ error }) => error),
  z.object({ choices: z.tuple([z.object({ error: Fault })]) }).transform(({ choices }) => choices[0].error),
]);

/** The server was asked for a stream, and sent its whole answer as one object. */
export class WholeAnswer extends Error {
  constructor(readonly response: Response) {
    super("not a stream");
  }
}

export interface Wire {
  model: string;
  /** The cap on the answer, in tokens. */
  cap: number;
  newCapField: boolean | undefined;
  streams: boolean;
  /** Something came from the server, if only a sign of life. */
  onBytes(): void;
}

function withNewCapField(body: string): string {
  const { max_tokens: cap, ...rest } = JSON.parse(body);
  return JSON.stringify({ max_completion_tokens: cap, ...rest });
}

/** Fails a body that passes `mostBytes`, or that has a line longer than any answer. */
function bounded({ model, onBytes }: Wire, mostBytes: number): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  let lineStart = 0;
  return new TransformStream({
    transform(chunk, controller) {
      onBytes();
      const lineEnd = chunk.lastIndexOf(LINE_FEED);
      if (lineEnd >= 0) lineStart = bytes + lineEnd;
      bytes += chunk.length;
      if (bytes > mostBytes || bytes - lineStart > MOST_BYTES) {
        throw new ModelError({ reason: "bad_answer", model, detail: TOO_MANY_BYTES });
      }
      controller.enqueue(chunk);
    },
  });
}

/** The `fetch` that a provider's library gets. It bounds what is read, and gives a failure its true status. */
export function fetchFor(wire: Wire): typeof fetch {
  return async (url, init) => {
    const sent = wire.newCapField && typeof init?.body === "string" ? withNewCapField(init.body) : init?.body;
    const { ok, status, headers, body } = await fetch(url, { ...init, body: sent });
    wire.onBytes();
    const isStream = ok && /event-stream/i.test(headers.get("content-type") ?? "");
    const mostBytes = MOST_BYTES + (isStream ? wire.cap * STREAM_BYTES_PER_TOKEN : 0);
    const read = body?.pipeThrough(bounded(wire, mostBytes), { signal: init?.signal ?? undefined });
    if (isStream) return new Response(read, { status, headers });

    const text = await new Response(read).text();
    const fault = ok ? jsonAs(FailedAnyway, text) : undefined;
    const whole = new Response(text || null, { status: fault ? statusOf(fault) : status, headers });
    // Some gateways send a stream under another content type.
    if (wire.streams && whole.ok && !/^data:/m.test(text)) throw new WholeAnswer(whole);
    return whole;
  };
}

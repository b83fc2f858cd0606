import type { ServerResponse } from "node:http";
import type { DebateApi } from "../../api/debate-api.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import type { HeldRequests } from "../held-requests.ts";
import { HEARTBEAT_SEC } from "../limits.ts";
import { debateView, messageView } from "../views/debate.ts";
import { headersFor, whenClosed } from "./exchange.ts";

export interface Subscription {
  api: DebateApi;
  debate: IssueDebate;
  afterSeq: number;
  /** Whose cap the stream counts against. */
  holder: string;
  /** Rejects once the caller may no longer read. */
  checkAccess(): Promise<unknown>;
}

function frame(event: string, data: object, id?: number): string {
  return `${id === undefined ? "" : `id: ${id}\n`}event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;
}

/** Sends each message, and the debate whenever it changes, until the debate concludes. */
export function streamEvents(outgoing: ServerResponse, streams: HeldRequests, subscription: Subscription): void {
  const { api, debate, holder } = subscription;
  let latest = debate;
  let sentSeq = subscription.afterSeq;
  let sentDebate = "";
  const end = (): void => void outgoing.end();
  const write = (text: string): void => void (outgoing.writableEnded || outgoing.write(text));

  // A slow reader is caught up from the latest state when it is ready, so nothing queues for it.
  const flush = (): void => {
    for (const entry of latest.transcript.filter(({ seq }) => seq > sentSeq)) {
      if (outgoing.writableNeedDrain) return;
      write(frame("message", messageView(latest, entry), entry.seq));
      sentSeq = entry.seq;
    }
    if (outgoing.writableNeedDrain) return;
    const state = frame("debate", debateView(latest));
    if (state !== sentDebate) write(state);
    sentDebate = state;
    if (latest.snapshot.outcome) end();
  };
  const see = (changed?: IssueDebate): void => {
    latest = changed ?? latest;
    if (changed) flush();
    else end();
  };

  // 204 is how an EventSource is told to stop reconnecting.
  if (debate.snapshot.outcome && sentSeq >= debate.snapshot.lastSeq) return void outgoing.writeHead(204).end();
  const held = streams.take(holder, end);
  outgoing.writeHead(200, { ...headersFor("text/event-stream"), "x-accel-buffering": "no" }).on("drain", flush);
  flush();
  if (!held) end();

  const unwatch = api.watch(debate.number, see);
  const heartbeat = setInterval(() => subscription.checkAccess().then(() => write(":\n\n"), end), HEARTBEAT_SEC * 1000);
  whenClosed(outgoing, () => {
    unwatch();
    clearInterval(heartbeat);
    streams.release(end);
  });
  // A change between the caller's read and the watch would otherwise be missed.
  api.get(debate.number).then((current) => latest === debate && see(current), end);
}

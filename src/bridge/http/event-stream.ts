import type { ServerResponse } from "node:http";
import type { DebateApi } from "../../api/debate-api.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import type { Confirm, HeldRequests } from "../held-requests.ts";
import { HEARTBEAT_SEC } from "../limits.ts";
import { debateView, messageView } from "../views/debate.ts";
import { headersFor, whenClosed } from "./exchange.ts";

export interface Subscription {
  api: DebateApi;
  debate: IssueDebate;
  afterSeq: number;
  /** Goes on past the verdict, to the last word on it. */
  untilFinal: boolean;
  /** Whose cap the stream counts against. */
  holder: string;
  confirm: Confirm;
}

function frame(event: string, data: object, id?: number): string {
  return `${id === undefined ? "" : `id: ${id}\n`}event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;
}

/** Sends each message, and the debate whenever it changes, until it is over. */
export function streamEvents(outgoing: ServerResponse, streams: HeldRequests, subscription: Subscription): void {
  const { api, debate, holder, untilFinal } = subscription;
  const isOver = ({ snapshot: { outcome } }: IssueDebate): boolean => Boolean(untilFinal ? outcome?.final : outcome);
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
    if (isOver(latest)) end();
  };
  const see = (changed?: IssueDebate): void => {
    latest = changed ?? latest;
    if (changed) flush();
    else end();
  };

  // 204 is how an EventSource is told to stop reconnecting.
  if (isOver(debate) && sentSeq >= debate.snapshot.lastSeq) return void outgoing.writeHead(204).end();
  const held = streams.take(holder, end, subscription.confirm);
  outgoing.writeHead(200, { ...headersFor("text/event-stream"), "x-accel-buffering": "no" }).on("drain", flush);
  flush();
  if (!held) end();

  const unwatch = api.watch(debate.number, see);
  const heartbeat = setInterval(() => write(":\n\n"), HEARTBEAT_SEC * 1000);
  whenClosed(outgoing, () => {
    unwatch();
    clearInterval(heartbeat);
    streams.release(end);
  });
  // A change between the caller's read and the watch would otherwise be missed.
  api.get(debate.number).then((current) => latest === debate && see(current), end);
}

import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { Explanation } from "../../render/explain.ts";

/** The bridge answers on Node's own objects: a web Response costs more than a small call does. */
export interface Exchange {
  incoming: IncomingMessage;
  outgoing: ServerResponse;
}

export function headersFor(type: string): OutgoingHttpHeaders {
  return { "content-type": type, "cache-control": "no-store", "x-content-type-options": "nosniff" };
}

export function send(outgoing: ServerResponse, status: number, type: string, body: string): void {
  outgoing.writeHead(status, { ...headersFor(type), "content-length": Buffer.byteLength(body) }).end(body);
}

export function sendJson(outgoing: ServerResponse, status: number, body: unknown): void {
  send(outgoing, status, "application/json", JSON.stringify(body));
}

export function sendMarkdown(outgoing: ServerResponse, text: string): void {
  send(outgoing, 200, "text/markdown; charset=utf-8", text);
}

export function sendError(outgoing: ServerResponse, { status, code, error, retryAfterSec }: Explanation): void {
  if (outgoing.headersSent) return void outgoing.end();
  if (retryAfterSec !== undefined) outgoing.setHeader("retry-after", Math.ceil(retryAfterSec));
  if (status === 401) outgoing.setHeader("www-authenticate", "Bearer");
  sendJson(outgoing, status, { error, code });
}

export function whenClosed(outgoing: ServerResponse, listener: () => void): void {
  if (outgoing.destroyed) listener();
  else outgoing.on("close", listener);
}

function forwarded({ headers }: IncomingMessage, name: string): string | undefined {
  // A proxy appends what it saw. Earlier entries are the caller's own claims.
  return headers[`x-forwarded-${name}`]?.toString().split(",").at(-1)?.trim() || undefined;
}

export function addressOf(incoming: IncomingMessage, trustProxy: boolean): string {
  return (trustProxy ? forwarded(incoming, "for") : undefined) ?? incoming.socket.remoteAddress ?? "unknown";
}

/** The bridge's address as this caller reached it. */
export function originOf(incoming: IncomingMessage, trustProxy: boolean): string {
  const scheme = trustProxy && forwarded(incoming, "proto") === "https" ? "https" : "http";
  return `${scheme}://${incoming.headers.host}`;
}

import type { Reply } from "./github.ts";

export interface Request {
  /** Octokit's name for it, such as `listComments` or `pulls.list`, or one of the App's routes. */
  operation: string;
  params;
  token?: string;
}

export type Transport = (request: Request, signal: AbortSignal) => Promise<Reply>;

/** Each host has a base URL of its own, which leads to its line. */
export const transports = new Map<string, Transport>();

/** Stands in for the global `fetch`, with as much of a `Response` as Court looks at. */
export async function fetchOver(baseUrl: string, { request, signal }) {
  const reply: Reply = await transports.get(baseUrl)?.(request, signal);
  const headers = reply.headers ?? {};
  const arrayBuffer = async () => {
    if (reply.isCutOff) throw new TypeError("terminated");
  };
  return {
    reply,
    headers: { get: (name) => headers[name], has: (name) => name in headers },
    clone: () => ({ arrayBuffer }),
  };
}

/** As in Octokit, every failure gets a status, and a body that breaks off is taken for an empty one. */
async function send(baseUrl: string, request: Request, { fetch, signal }) {
  const { reply } = await fetch(baseUrl, { request, signal }).catch((error) => {
    throw Object.assign(new Error(error.message), { status: 500 });
  });
  const response = { headers: {}, ...reply, ...(reply.isCutOff && { data: "", message: "" }) };
  if (reply.status < 300) return response;
  throw Object.assign(new Error(response.message), { status: reply.status, response });
}

/** Stands in for `@octokit/rest`, whose URLs and JSON would take a third of the simulation's time. */
export class Octokit {
  readonly hook = {
    wrap: (_, wrapper) => {
      const inner = this.#send;
      this.#send = (options) => wrapper(inner, options);
    },
  };
  readonly rest = new Proxy({}, { get: (_, scope) => this.#operations(scope === "pulls" ? "pulls." : "") });
  #send;

  constructor({ baseUrl }) {
    this.#send = ({ operation, params, headers, request }) =>
      send(baseUrl, { operation, params, token: headers.authorization.slice("token ".length) }, request);
  }

  #operations(prefix: string) {
    const named = (name) => (params) => this.#send({ operation: prefix + name, params, headers: {} });
    return new Proxy({}, { get: (_, name) => named(name) });
  }
}

/** Stands in for `probot`, which only signs the App's own requests here. */
export class Probot {
  readonly auth;

  constructor({ baseUrl }) {
    const request = (operation, { request: options, ...params }) => send(baseUrl, { operation, params }, options);
    this.auth = async () => ({ request });
  }
}

export const ProbotOctokit = { defaults: () => undefined };

import type { Reply } from "./github.ts";

export interface Request {
  /** Octokit's name for it, such as `listComments`. */
  operation: string;
  params;
}

export type Transport = (request: Request, signal: AbortSignal) => Promise<Reply>;

/** Stands in for `@octokit/rest`, whose URLs and JSON would take a third of the simulation's time. */
export class Octokit {
  transport: Transport | undefined;
  readonly hook = {
    wrap: (_, wrapper) => {
      const inner = this.#send;
      this.#send = (options) => wrapper(inner, options);
    },
  };
  readonly #operations = new Proxy(
    {},
    { get: (_, operation) => (params) => this.#send({ operation, params, headers: {} }) },
  );
  readonly rest = { issues: this.#operations, repos: this.#operations, git: this.#operations };

  #send = async ({ request, ...options }) => {
    const reply = await this.transport(options, request.signal);
    const response = { headers: {}, ...reply };
    if (reply.status < 300) return response;
    throw Object.assign(new Error(reply.message), { status: reply.status, response });
  };
}

import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { z } from "zod";
import { SetupError } from "../env/failure.ts";

export interface Port {
  /** Where a client on this machine reaches it. */
  url: string;
  loopback: boolean;
  /** Until this is called, every request gets 503. */
  handle(listener: RequestListener): void;
  close(): Promise<void>;
}

const CLOSING_GRACE_MS = 500;

function describe(error: unknown, host: string, port: number): string {
  const code = z.object({ code: z.string() }).safeParse(error).data?.code;
  if (code === "EADDRINUSE") return `Port ${port} is in use. Stop what holds it, or set PORT to another.`;
  if (code === "EACCES") return `Port ${port} needs privileges. Set PORT to 1024 or above.`;
  return `Cannot listen on HOST ${host} (${code}). Set HOST to an address of this machine, such as 127.0.0.1.`;
}

/** Takes the port first, so that a clash shows before anything is written to GitHub. */
export async function listen(host: string, port: number): Promise<Port> {
  let listener: RequestListener = (_, response) => response.writeHead(503, { "retry-after": "1" }).end();
  const server = createServer((request, response) => listener(request, response));
  // Longer than the idle timeout of common proxies and clients, so that they close first.
  server.keepAliveTimeout = 75_000;
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new SetupError(describe(error, host, port));
  });
  const bound = z.object({ address: z.string(), port: z.number() }).parse(server.address());
  const name = ["0.0.0.0", "::"].includes(bound.address) ? "127.0.0.1" : bound.address;
  return {
    url: `http://${name.includes(":") ? `[${name}]` : name}:${bound.port}`,
    loopback: bound.address === "::1" || bound.address.startsWith("127."),
    handle: (next) => {
      listener = next;
    },
    close: async () => {
      const cutOff = setTimeout(() => server.closeAllConnections(), CLOSING_GRACE_MS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(cutOff);
    },
  };
}

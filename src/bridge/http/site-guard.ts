import type { IncomingHttpHeaders } from "node:http";
import { Failure } from "../../api/failures.ts";

export interface Site {
  /** The server listens on a loopback address, so a foreign Host can only be DNS rebinding. */
  loopback: boolean;
  trustProxy: boolean;
  /** Its name is the one other that the bridge goes by, for Host and Origin alike. */
  publicUrl?: string;
}

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/;

function parse(url: string): URL | undefined {
  return URL.canParse(url) ? new URL(url) : undefined;
}

/** Keeps web pages out: neither by a name of their own that resolves here (Host), nor by posting here (Origin). */
export function siteGuard(site: Site): (headers: IncomingHttpHeaders) => Failure | undefined {
  const publicUrl = parse(site.publicUrl ?? "");
  const checksHost = site.loopback && !site.trustProxy;

  return (headers) => {
    const host = parse(`http://${headers.host}`);
    if (checksHost && !(host && (LOOPBACK.test(host.hostname) || host.hostname === publicUrl?.hostname))) {
      return new Failure(
        "forbidden",
        "This bridge answers only as localhost or 127.0.0.1. Behind a proxy or tunnel, set COURT_URL to its public address.",
      );
    }
    if (headers.origin === undefined || headers.origin === publicUrl?.origin) return undefined;
    const origin = parse(headers.origin);
    const ours =
      origin && (LOOPBACK.test(origin.hostname) ? origin.port === host?.port : origin.hostname === publicUrl?.hostname);
    return ours ? undefined : new Failure("forbidden", "Requests from other sites are refused. Send no Origin header.");
  };
}

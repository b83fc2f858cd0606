import type { IncomingMessage } from "node:http";
import getRawBody from "raw-body";
import { Failure } from "../../api/failures.ts";
import { BODY_BYTES, JSON_DEPTH } from "../limits.ts";

// It also drops the byte order mark that PowerShell writes.
const UTF8 = new TextDecoder("utf-8", { fatal: true });

function readBytes(incoming: IncomingMessage): Promise<Buffer> {
  const length = incoming.headers["content-length"];
  return getRawBody(incoming, { length, limit: BODY_BYTES }).catch(({ type }: getRawBody.RawBodyError) => {
    throw type === "entity.too.large"
      ? new Failure("too_large", `The request body is over the limit of 1 MiB (${BODY_BYTES} bytes). Send less.`)
      : new Failure("invalid", "The request body was cut short. Send it again.");
  });
}

function isTooDeep(json: string): boolean {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < json.length && depth <= JSON_DEPTH; at += 1) {
    const character = json[at];
    if (character === "\\") at += 1;
    else if (character === '"') inString = !inString;
    else if (!inString && (character === "{" || character === "[")) depth += 1;
    else if (!inString && (character === "}" || character === "]")) depth -= 1;
  }
  return depth > JSON_DEPTH;
}

/** Whatever the content type says, as `curl -d` gets it wrong. An empty body is `undefined`. */
export async function readJson(incoming: IncomingMessage): Promise<unknown> {
  const bytes = await readBytes(incoming);
  try {
    const json = UTF8.decode(bytes).trim();
    if (!isTooDeep(json)) return json ? JSON.parse(json) : undefined;
  } catch {
    throw new Failure("invalid", "The request body is not valid JSON in UTF-8. Check its quotes and commas.");
  }
  throw new Failure("invalid", `The JSON is nested more than ${JSON_DEPTH} levels deep. Send a flat object.`);
}

import { containsKey } from "../../debate/limits.ts";
import { withoutSecrets } from "../../text/secrets/without-secrets.ts";

/** What someone asks for, with no secret in any of its texts. One of Court's keys stays, so that the rules refuse it aloud. */
export async function asPosted<Request>(request: Request): Promise<Request> {
  if (typeof request === "string") return containsKey(request) ? request : ((await withoutSecrets(request)) as Request);
  if (typeof request !== "object" || request === null) return request;
  if (Array.isArray(request)) return (await Promise.all(request.map(asPosted))) as Request;
  const entries = Object.entries(request).map(async ([key, value]) => [key, await asPosted(value)]);
  return Object.fromEntries(await Promise.all(entries));
}
